"""Results whose figure can be saved as a file, and that a notebook may show as a still."""

import os
from abc import ABC, abstractmethod

from kabal_widget.core import saving
from kabal_widget.core.errors import worded_in
from kabal_widget.core.raster import png
from kabal_widget.core.still import Still


class Plotted(ABC):
    #: Of its errors. None is the default language.
    _language: str | None = None

    @abstractmethod
    def to_svg(self) -> str: ...

    def to_png(self, *, scale: float = 2) -> bytes:
        """The figure of `to_svg` as a PNG file's bytes. It needs the extra `pictures`."""
        with worded_in(self._language):
            return png(self.to_svg(), scale)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write a file in the format that its name ends with, such as `.svg` or `.png`."""
        with worded_in(self._language):
            saving.export(path, self._exports())

    def _exports(self) -> saving.Exports:
        return {"svg": self.to_svg, "png": self.to_png}


class Report(Plotted):
    _language: str

    @abstractmethod
    def _still(self) -> Still: ...

    def _repr_html_(self) -> str:
        return self._still().html

    def __repr__(self) -> str:
        return self._still().text.strip("\n")
