"""What the package raises and warns of, besides TypeError and ValueError for a wrong call."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnostic:
    """One message of the translator. `rendered` has it as a compiler prints it, with its notes."""

    severity: str
    name: str
    file: str
    line: int
    column: int
    message: str
    rendered: str


class Error(Exception):
    """The base of the package's own exceptions."""


class TranslationError(Error):
    """The source is wrong, or has a construct that OpenCL C cannot express."""

    def __init__(self, diagnostics: tuple[Diagnostic, ...]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "".join(diagnostic.rendered for diagnostic in self.diagnostics).rstrip()


class TranslatorError(Error):
    """The translator is missing or of another version, or it refused its options."""


class UnsupportedError(Error):
    """The kernel needs something that the device, or a launch from PyOpenCL, cannot give it."""


class KernelError(Error):
    """An `assert` failed in a kernel, or the kernel trapped."""


class TranslationWarning(UserWarning):
    """A warning of the translator."""
