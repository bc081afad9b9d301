"""CUDA kernels on PyOpenCL: `translate` gives their OpenCL C, and `Module` runs them."""

from cutocl.description import (
    Argument,
    Form,
    KernelDescription,
    Layout,
    Member,
    Parameter,
    Variable,
)
from cutocl.errors import (
    Diagnostic,
    Error,
    KernelError,
    TranslationError,
    TranslationWarning,
    TranslatorError,
    UnsupportedError,
)
from cutocl.module import Kernel, Module
from cutocl.translator import Translation, translate

__all__ = [
    "Argument",
    "Diagnostic",
    "Error",
    "Form",
    "Kernel",
    "KernelDescription",
    "KernelError",
    "Layout",
    "Member",
    "Module",
    "Parameter",
    "Translation",
    "TranslationError",
    "TranslationWarning",
    "TranslatorError",
    "UnsupportedError",
    "Variable",
    "translate",
]
