import assert from "node:assert/strict";
import { test } from "node:test";
import { serverSettings } from "../src/settings";

type Values = Record<string, unknown>;

function sent(user: Values, workspace: Values, trusted = true): object {
  const inspect = (key: string) => ({ globalValue: user[key], workspaceValue: workspace[key] });
  return serverSettings({ inspect }, trusted);
}

test("only what the user has set and the server knows is sent", () => {
  const user = { path: "/bin/koncovka", enabled: true, language: "auto", hints: true };
  assert.deepEqual(sent(user, { hints: false }), { hints: false });
});

test("words add up, and codes merge", () => {
  const user = { words: ["a"], codes: { ending: false, diacritics: false } };
  assert.deepEqual(sent(user, { words: ["b"], codes: { ending: true } }), {
    words: ["a", "b"],
    codes: { ending: true, diacritics: false },
  });
});

test("a workspace's settings never choose the model, nor does an untrusted koncovka.toml", () => {
  assert.deepEqual(sent({}, { model: "/theirs" }), {});
  assert.deepEqual(sent({}, {}, false), { model: "" });
  assert.deepEqual(sent({ model: "/mine" }, {}, false), { model: "/mine" });
});
