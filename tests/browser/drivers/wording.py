"""What a screen may say in a language, and the longest that it may be."""

import re
import unicodedata

from tests.project.test_languages import ENGLISH, LANGUAGES

_WORD = re.compile(r"[A-Za-zÀ-ž]{2,}")
# The text that a browser's translator would take, and the labels.
_TEXTS = """() => {
    const walker = document.createTreeWalker(document.querySelector('#app'), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode())
        if (walker.currentNode.parentElement.translate) texts.push(walker.currentNode.data);
    const labels = [...document.querySelectorAll('#app *, #announcer p')].flatMap((one) =>
        [...['aria-label', 'alt', 'placeholder', 'title'].map((name) => one.getAttribute(name)),
            one.closest('#announcer') && one.textContent]);
    return [texts.join(' '), labels.filter(Boolean).join(' ')] }"""


def _forms(message):
    return message.values() if isinstance(message, dict) else [message]


def _width(text):
    widths = (
        0 if unicodedata.category(one) == "Mn" else 2 if unicodedata.east_asian_width(one) in "WF" else 1
        for one in text
    )
    return sum(widths)


# No language has all of these at once, so what fits them fits any.
LONGEST = {
    key: max((form for words in LANGUAGES.values() for form in _forms(words[key])), key=_width)
    for key in ENGLISH
}


def speak_longest(who):
    def answer(route):
        keys, _ = route.fetch().json()
        route.fulfill(json=[keys, [LONGEST[key] for key in keys]])

    who.context.route("**/languages/*.json", answer)


def stray_words(who, words, names=()):
    """Latin words that the language lacks: English, a key, or a name or code that is open to translation."""
    everything = " ".join(form for message in words.values() for form in _forms(message))
    own = {*_WORD.findall(re.sub(r"\{\w+\}", " ", everything))}
    texts, labels = ({*_WORD.findall(text)} for text in who.page.evaluate(_TEXTS))
    return sorted((texts | (labels - {*_WORD.findall(" ".join(names))})) - own - {"Lastcard"})
