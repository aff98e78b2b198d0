"""Django's usual message storage, which also notes what the current request added."""

from django.contrib.messages.storage.fallback import FallbackStorage


class LevelRecordingStorage(FallbackStorage):
    """Iterating over the messages would consume them, and include earlier requests' too."""

    levels_added: frozenset[int] = frozenset()

    def add(self, level: int, message: str, extra_tags: str | None = "") -> None:
        self.levels_added |= {level}
        super().add(level, message, extra_tags)
