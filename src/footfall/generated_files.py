"""Keeps a folder's generated files equal to what they should be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from footfall.errors import FootfallError
from footfall.rendering import MARKER


@dataclass(frozen=True)
class GeneratedFiles:
    """`texts` holds each file by its path under `root`. Orphans are looked for in `folders`."""

    root: Path
    texts: Mapping[str, str]
    folders: Sequence[str]
    marker: str = MARKER

    def write(self) -> list[Path]:
        """Brings the files up to date, and returns those that it changed or removed."""
        stale, orphans = self._stale(), self._orphans()
        for path in (self.root / name for name in stale):
            if path.exists() and not self._is_generated(path):
                raise FootfallError(f"{path} was not generated, so it is not overwritten.")
        for name in stale:
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(self.texts[name], encoding="utf-8")
        for name in orphans:
            (self.root / name).unlink()
        return [self.root / name for name in stale + orphans]

    def outdated(self) -> list[str]:
        """A message for each file that is stale, missing or orphaned."""
        return [
            *(
                f"{name} is {'stale' if (self.root / name).exists() else 'missing'}"
                for name in self._stale()
            ),
            *(f"{name} is orphaned: nothing generates it" for name in self._orphans()),
        ]

    def _stale(self) -> list[str]:
        return [
            name
            for name, text in self.texts.items()
            if not (path := self.root / name).exists() or path.read_text(encoding="utf-8") != text
        ]

    def _orphans(self) -> list[str]:
        return sorted(
            name
            for folder in self.folders
            for path in (self.root / folder).rglob("*")
            if path.is_file()
            and (name := path.relative_to(self.root).as_posix()) not in self.texts
            and self._is_generated(path)
        )

    def _is_generated(self, path: Path) -> bool:
        return self.marker.encode() in path.read_bytes().partition(b"\n")[0]
