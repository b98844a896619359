"""A result that a notebook shows as a still, and whose figure can be saved as a file."""

import os
from abc import ABC, abstractmethod

from kabal_widget.core import saving
from kabal_widget.core.errors import worded_in
from kabal_widget.core.raster import png
from kabal_widget.core.still import Still


class Report(ABC):
    _language: str

    @abstractmethod
    def _still(self) -> Still: ...

    @abstractmethod
    def to_svg(self) -> str: ...

    def to_png(self, *, scale: float = 2) -> bytes:
        """The figure of `to_svg` as a PNG file's bytes. It needs the extra `pictures`."""
        with worded_in(self._language):
            return png(self.to_svg(), scale)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the figure to a file whose name ends with `.svg` or `.png`."""
        with worded_in(self._language):
            saving.export(path, {"svg": self.to_svg, "png": self.to_png})

    def _repr_html_(self) -> str:
        return self._still().html

    def __repr__(self) -> str:
        return self._still().text.strip("\n")
