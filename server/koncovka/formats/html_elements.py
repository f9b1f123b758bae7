"""What each HTML element means for prose. An element not listed here is an unknown word."""


def _names(listed: bytes) -> frozenset[bytes]:
    return frozenset(listed.split())


# Their content is not HTML, so a "<" in it opens no tag.
RAW_TEXT = _names(b"script style textarea")
# Struck-out text and raised note marks are no more a part of the sentence than code is.
CODE = RAW_TEXT | _names(b"code pre kbd samp var tt math svg del s strike sup")
BLOCK = RAW_TEXT | _names(
    b"address article aside blockquote body button caption center dd details dialog div dl dt "
    b"fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend "
    b"li main menu nav noscript ol optgroup option p pre search section select summary table "
    b"tbody td template tfoot th thead title tr ul"
)
INLINE = _names(
    b"a abbr acronym b bdi bdo big cite data dfn em font i ins label link mark meta nobr q "
    b"small span strong sub time u wbr"
)
VOID = _names(b"area base br col embed hr img input link meta param source track wbr")

# End tags are optional: any block ends these, and some end their open siblings.
ENDED_BY_ANY_BLOCK = RAW_TEXT | {b"p"}
ENDED_BY = {
    b"li": _names(b"li"),
    b"option": _names(b"option"),
    b"body": _names(b"head"),
    **dict.fromkeys((b"dt", b"dd"), _names(b"dt dd")),
    **dict.fromkeys((b"td", b"th"), _names(b"td th")),
    b"tr": _names(b"td th tr"),
    **dict.fromkeys((b"tbody", b"tfoot"), _names(b"td th tr thead tbody")),
}
