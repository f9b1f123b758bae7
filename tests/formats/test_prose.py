"""What each format reads as prose. In expectations "|" divides passages and "¤" is OPAQUE."""

import pytest

from koncovka.formats import OPAQUE, Format, passages

TEXT = [
    ("", ""),
    ("Jsem bez\nauto.\n", "Jsem bez auto."),
    ("jedna\n\ndvě\n \t\n\n  tři", "jedna|dvě|tři"),
    ("- bez\n- auto\n  jede\n2. pes\na) kočka\n• myš", "bez|auto   jede|pes|kočka|myš"),
    ("od\n5. května do\n6. 7. a při\n-5 °C", "od 5. května do 6. 7. a při -5 °C"),
    (
        "s\xa0pes au\xadto a\ufeffb c\u030c #x a@b.cz",
        "s\xa0pes au\xadto a\ufeffb c\u030c #x a@b.cz",
    ),
]
COMMIT = [
    ("Oprav chybu\nbez\n# poznámka\nauto\n\n- a\n- b", "Oprav chybu|bez auto|a|b"),
    ("# nápověda\n\nBez `sudo` to\n\nSigned-off-by: Jan <j@a.cz>\n", "Bez ¤ to"),
    (f"Oprava\n# {'-' * 24} >8 {'-' * 24}\n+bez auto", "Oprava"),
]
MARKDOWN = [
    ("# S cukrem i bez {#id}\nAuto stojí\nvenku.", "S cukrem i bez|Auto stojí venku."),
    ("a\n\n```\nbez auto\n```\n\n    bez auto\n\nb", "a|b"),
    ("Bez `sudo` a $x$ a ![bez *auto*](a.png) a <http://a.cz>", "Bez ¤ a ¤ a ¤ a ¤"),
    ('[návod](./bez auto (1).md) a [text](a "bez auto")', "návod a text"),
    ("pole](bez auto) a http://a.cz #slovo", "pole](bez auto) a http://a.cz #slovo"),
    ("[text][a]\n\n[a]: http://a.cz 'bez auto'", "text"),
    ("| bez | auto |\n|-|-|\n| a | b |", "bez|auto|a|b"),
    ("---\ntitle: bez auto\n---\nText\n\n---\nDál\n---\n", "Text|Dál"),
    ("+++\na = 'ž'\n+++\nText", "Text"),
    ("---\nnedopsáno", "nedopsáno"),
    ("bez **a**uta s&nbsp;pes \\* ~~a~~  \nb", "bez auta s\xa0pes * ¤ b"),
    ("- [ ] bez\n  - [x] auto\n- pes", "bez|auto|pes"),
    ("bez[^1] auto\n\n[^1]: Poznámka.\n[^2]: Další.", "bez auto|Poznámka.|Další."),
    ("> [!NOTE]\n> bez\n> auto", "bez auto"),
    ("bez <b>a</b>uto<br>a <code>x *y*</code> <i lang=en>to</i>", "bez auto a ¤ ¤"),
    ("bez <code>auto\n\ndál", "bez ¤|dál"),
    ("<div>žluť &amp;<p>auto</p></div>\n\ndál", "žluť &|auto|dál"),
    ("> <div\n> id=a>žluť</div>\n\n> a <b\n> id=a>b</b>", "žluť|a b"),
    ('<div lang="en">\n\nGo *home*.\n\n</div>\n\ndál', "dál"),
    ("<!--\nbez\n\nauto\n-->\ndál", "dál"),
    ("a\n\n<!-- nedopsáno\n\ndál", "a|dál"),
    ("a\n\n<!-- koncovka: off -->\nb\n\nc\n<!-- koncovka: on -->\nd", "a|d"),
    ("a <!-- koncovka: off -->b<!-- koncovka: on --> c", "a ¤ c"),
    ("`<!-- koncovka: off -->` platí", "¤ platí"),
    ("stojí 5 $ a\n\npak $x", "stojí 5 $ a|pak $x"),
]
HTML = [
    ("<!DOCTYPE html><html lang=en><title>Název</title><h1>Bez</h1>auto", "Název|Bez|auto"),
    (
        "<p>bez <B>a</B>uto\n\njede<br/>dál<p>&#269;&aacute;p&nbsp;R&D",
        "bez auto  jede dál|čáp\xa0R&D",
    ),
    ("a<script>if (a<b) '<p>x'</script>b<style>p{}</style><pre>x<b>y</b></pre>c", "a|b|c"),
    ("<script src='a'/>bez <code>x</code> <img alt='a > b'> <?php x ?>", "bez ¤ ¤ ¤"),
    ("<div lang=en>no<div>no</div><p lang=cs-CZ>ano</p>no</div>dál", "ano|dál"),
    ("<ul><li lang=en>no<li>ano</ul><p lang=sk>nie<p title='a lang=en'>ano", "ano|ano"),
    ("<table><tr><td lang=en>no<td>bez<tr><td>auto</table>", "bez|auto"),
    ("<p>a<!-- b -->c<!-- koncovka: off --><p>d<!--koncovka:on--><p>e", "ac¤|e"),
    ("<p>bez <code>x</p><p>dál", "bez ¤|dál"),
    ('<p>a <a href="x slovo</p><p>dál</p>', "a ¤ slovo|dál"),
    ('<p><a href="x>a</a> b <a href="y">c</a>', "a b c"),
    ("a <!-- nedopsáno\n<p>dál 1 < 2", "a|dál 1 < 2"),
    ("<script>let a<p>dál", "dál"),
]
LATEX = [
    (r"Šel s~pes~\autocite[s.~5]{kniha} a\,b\\[2pt]c\ d.", "Šel s pes ¤ a b c d."),
    (r"Bez \knihovna program a \x[a]{b}{c} bez \emph{a}uto", "Bez ¤ program a ¤ bez auto"),
    (r"\v{c}\'ap k\r u\v n p\'{\i}t p\'\i t {\v S}\'{y} \ss{}", "čáp kůň pít pít Šý ß"),
    (r"a $x$ $$y$$ \(z\) \[w\] $\text{a $b$ c}$ 5\,\% \$", "a ¤ ¤ ¤ ¤ ¤ 5 % $"),
    ("a\n\\begin{align*}\nx &= 1\n\\end{align*}\nplatí", "a ¤ platí"),
    ("\\documentclass{a}\\title{Ne}x\n\\begin{document}Ano\\end{document}ne", "Ano"),
    ("%\\begin{document}\na\\begin{verbatim}\\begin{document}\\end{verbatim}b", "a|b"),
    ("\\newcommand{\\a}[1]{bez\n\nauto}\\def\\b#1{ne}\\newcommand\\c\n{ne}ano", "ano"),
    (r"\section*[Ne]{Bez}\label{a}Auto\par dál", "Bez|Auto|dál"),
    (r"bez\footnote{Pod \emph{čarou}.} auto", "bez auto|Pod čarou."),
    (r"\begin{itemize}[a]\item bez\item[x] auto\end{itemize}", "bez|¤ auto"),
    (r"\begin{tabular}{ll}a & b\\ c & \multicolumn{1}{c}{d}\end{tabular}e\\f", "a|b|c|d|e f"),
    (r"\begin{frame}[t]{Název}Text\caption{Popis}\end{frame}", "Název|Text|Popis"),
    ("au% ne\n  to % ne\n\ndál", "auto|dál"),
    (r"\uv{bez} ,,a`` -- b\dots {\bf au}\-to", "„bez“ „a“ – b… auto"),
    (r"\verb|%{| \url{a%b} \href{a%b}{odkaz} \texttt{x} \textcolor{red}{a}", "¤ ¤ odkaz ¤ a"),
    (r"\foreignlanguage{english}{no} \foreignlanguage{czech}{ano}", "¤ ano"),
    (r"\begin{otherlanguage}{english}no\end{otherlanguage}\iffalse ne\fi ano", "ano"),
    ("a\n\n% koncovka: off\nb\n\n% koncovka: on\nc", "a|c"),
    ("a $x b\n\nc $y$ d", "a ¤x b|c ¤ d"),
    ("a \\cite{kni b\n\nc \\emph{d} \\emph{e", "a ¤ b|c d e"),
    ("a\\footnote{b\n\nc", "a|b|c"),
    ("\\begin{equation}x\n\na \\begin{equation}y\\end{equation}", "a ¤"),
    ("a\\\n\nb } \\verb", "a|b  ¤"),
]
CASES: dict[Format, list[tuple[str, str]]] = {
    "text": TEXT,
    "commit": COMMIT,
    "markdown": MARKDOWN,
    "html": HTML,
    "latex": LATEX,
}


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [(format, *case) for format, cases in CASES.items() for case in cases],
)
def test_prose(format: Format, source: str, expected: str) -> None:
    for twin in (source, "\ufeff" + source.replace("\n", "\r\n"), source.replace("\n", "\r")):
        found = "|".join(passage.text for passage in passages(twin, format))
        assert found.replace(OPAQUE, "¤") == expected
