"""Translations from Google Cloud Translation v2 or a LibreTranslate server."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.sources.certificates import certificate_fault
from huellitas_desktop.values.text import shorten, tidy

GOOGLE, LIBRE = "google", "libretranslate"
SERVICES = {GOOGLE: N_("Google Cloud Translation"), LIBRE: N_("A LibreTranslate server")}
GOOGLE_URL = "https://translation.googleapis.com/language/translate/v2"
_MOST_TEXTS, _MOST_BYTES = 128, 95_000  # Google takes 128 strings and 100 KB a request
_SECONDS = 30
_THIS_TEXT = 400  # how LibreTranslate refuses one that is too long, or in a language that it lacks
_MOST_REFUSALS = 3


class _Stopped(Exception):
    def __init__(self, reason: str, status: int = 0) -> None:
        super().__init__(reason)
        self.status = status


@dataclass
class Translator:
    service: str
    url: str
    key: str = field(default="", repr=False)
    learned: dict[tuple[str, str], str] = field(default_factory=dict)
    """By original and language. They reach the database with the load."""
    failure: str = ""
    _tried: set[tuple[str, str]] = field(default_factory=set)

    def afresh(self) -> "Translator":
        """Keeps what was learned, and will try again what failed."""
        return replace(self, failure="", _tried=set())

    def learn(self, texts: Sequence[str], language: str, progress: Progress) -> None:
        """A text is tried once, so that a load does what its preview showed."""
        done = self._tried | self.learned.keys()
        texts = [text for text in texts if (text, language) not in done]
        self._tried.update((text, language) for text in texts)
        if not texts:
            return
        import httpx

        with httpx.Client(timeout=_SECONDS) as client:
            requests, refusals = list(self._requests(texts)), 0
            for at, some in enumerate(requests):
                progress.step(_("Translating"), at / len(requests))
                try:
                    answers = self._ask(client, some, language)
                except _Stopped as stopped:
                    self.failure, refusals = str(stopped), refusals + 1
                    is_general = self.service == GOOGLE or stopped.status != _THIS_TEXT
                    if is_general or refusals > _MOST_REFUSALS:
                        return
                    continue
                refusals = 0
                for text, answer in zip(some, answers, strict=False):
                    self.learned[text, language] = tidy(answer) or text

    def _requests(self, texts: Sequence[str]) -> Iterator[list[str]]:
        """LibreTranslate takes a request to be in one language, so it gets one text at a time."""
        some: list[str] = []
        size, most = 0, _MOST_TEXTS if self.service == GOOGLE else 1
        for text in texts:
            length = len(json.dumps(text)) + 2
            if length > _MOST_BYTES:
                self.failure = _("it is too long for the service.")
                continue
            if len(some) == most or size + length > _MOST_BYTES:
                yield some
                some, size = [], 0
            some.append(text)
            size += length
        if some:
            yield some

    def _ask(self, client: Any, texts: list[str], language: str) -> list[str]:
        import httpx

        body: dict[str, Any] = {"q": texts, "target": language, "format": "text"}
        # The key goes in a header or the body, never in the address, which errors repeat.
        if self.service == GOOGLE:
            url, headers = self.url or GOOGLE_URL, {"X-Goog-Api-Key": self.key}
        else:
            url, headers = self.url.rstrip("/").removesuffix("/translate") + "/translate", {}
            body |= {"source": "auto", **({"api_key": self.key} if self.key else {})}
        try:
            response = client.post(url, json=body, headers=headers)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            if reason := certificate_fault(error):
                sentence = _("the service's certificate is not trusted ({reason}).")
                raise _Stopped(sentence.format(reason=reason)) from error
            raise _Stopped(_("the translation service could not be reached.")) from error
        try:
            reply = response.json()
            if response.is_error:
                raise self._refused(reply["error"], response.status_code)
            if self.service == GOOGLE:
                answers = [item["translatedText"] for item in reply["data"]["translations"]]
            else:
                answers = reply["translatedText"]
                # With no confidence it has taken the text for English.
                if any(not one["confidence"] for one in reply.get("detectedLanguage", ())):
                    self.failure = _("the service could not tell its language.")
                    return []
            if isinstance(answers, list) and list(map(type, answers)) == [str] * len(texts):
                return answers
        except (ValueError, KeyError, TypeError):
            pass
        sentence = _("the service's answer ({status}) was not a translation.")
        raise _Stopped(sentence.format(status=response.status_code))

    def _refused(self, error: Any, status: int) -> _Stopped:
        said = str(error["message"] if isinstance(error, dict) else error)
        said = shorten(said.replace(self.key, "…") if self.key else said, 100)
        return _Stopped(
            _("the service answered “{said}” ({status}).").format(said=said, status=status), status
        )
