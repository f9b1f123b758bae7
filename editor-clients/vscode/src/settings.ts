// The editor's settings outrank koncovka.toml, so the server gets only those that the user has set.
import { homedir } from "node:os";
import { withHome } from "./programs";

export interface Configuration {
  inspect(key: string): { globalValue?: unknown; workspaceValue?: unknown } | undefined;
}

const WORKSPACE_KEYS = ["strictness", "codes", "gender", "language", "hints", "words"];

export function serverSettings(configuration: Configuration, trusted: boolean): object {
  const settings: Record<string, unknown> = {};
  for (const key of WORKSPACE_KEYS) {
    const values = configuration.inspect(key);
    const value = combined(values?.globalValue, values?.workspaceValue);
    if (value !== undefined) settings[key] = value;
  }
  if (settings.language === "auto") delete settings.language;
  const model = configuration.inspect("model")?.globalValue;
  if (model) settings.model = typeof model === "string" ? withHome(model, homedir()) : model;
  // Native code reads the model, so an untrusted koncovka.toml must not supply one.
  else if (!trusted) settings.model = "";
  return settings;
}

// As in the server: words add up, and codes merge one by one.
function combined(user: unknown, workspace: unknown): unknown {
  if (Array.isArray(user) && Array.isArray(workspace)) return [...user, ...workspace];
  if (isTable(user) && isTable(workspace)) return { ...user, ...workspace };
  return workspace ?? user;
}

function isTable(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
