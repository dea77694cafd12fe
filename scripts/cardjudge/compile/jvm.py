"""Java and Kotlin: finding the name that a source file must have, and the main class."""

import re
from pathlib import Path

from cardjudge.base.errors import CompileError

_NOT_CODE = re.compile(
    r"""(?s)//[^\n]*|/\*.*?\*/|"{3}.*?"{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])[']"""
)
_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s+([\w$]+)")
_PUBLIC_TYPE = re.compile(
    r"[{}]|\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)"
)
# A class file with a main method has the constant _MAIN. It also has _TAKES_STRING_ARRAY, unless
# main has no parameters, which Java 25 allows.
_MAIN, _TAKES_STRING_ARRAY = b"\x01\x00\x04main", b"([Ljava/lang/String;)V"


def code_of(source: Path) -> str:
    """Return the source's text without its comments and its string and character literals."""
    return _NOT_CODE.sub(" ", source.read_text(errors="replace"))


def public_class(source: Path) -> str | None:
    """Return the name of the public top-level type, or None if the source has none."""
    depth = 0
    for found in _PUBLIC_TYPE.finditer(code_of(source)):
        if found[1] and depth == 0:
            return found[1]
        depth += (found[0] == "{") - (found[0] == "}")
    return None


def restore_source_name(classes: Path, copy: Path, source: Path) -> None:
    """Edit the class files so that stack traces name the user's file instead of our copy."""

    def as_constant(name: str) -> bytes:
        # Class files do not use standard UTF-8 for characters above U+FFFF.
        text = re.sub("[^\x01-\ud7ff]", "?", name).encode()
        return b"\x01" + len(text).to_bytes(2, "big") + text

    if f'"{copy.name}"'.encode() in copy.read_bytes():
        return  # A string literal shares the constant, and would change with it.
    for path in classes.rglob("*.class"):
        path.write_bytes(
            path.read_bytes().replace(as_constant(copy.name), as_constant(source.name))
        )


def main_classes(program: Path) -> dict[str, bytes]:
    """Return the name and the bytes of each class that may have a main method.

    `program` is a directory of class files, or the jar that Kotlin built.
    """
    if program.is_dir():
        paths = sorted(program.rglob("*.class"))
        classes = {str(path.relative_to(program)): path.read_bytes() for path in paths}
    else:
        import zipfile

        with zipfile.ZipFile(program) as jar:
            own = (name for name in jar.namelist() if not name.startswith(("kotlin/", "META-INF/")))
            classes = {name: jar.read(name) for name in own}
    return {
        name.removesuffix(".class").replace("/", "."): content
        for name, content in classes.items()
        if _MAIN in content
    }


def main_class(classes: Path, sources: list[Path]) -> str:
    """Return the class to start. Raise CompileError if there is none, or if it is ambiguous.

    A main that takes String[] is preferred, and then a class declared in `sources`. With a single
    source, the public class is preferred next, and then a class named Main.
    """
    mains = main_classes(classes)
    found = [name for name in mains if _TAKES_STRING_ARRAY in mains[name]] or list(mains)
    declared = {name for source in sources for name in _TYPE.findall(code_of(source))}
    found = [name for name in found if re.split("[.$]", name)[-1] in declared] or found
    for usual in (public_class(sources[0]), "Main") if len(sources) == 1 else ():
        found = [name for name in found if name.rpartition(".")[2] == usual] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise CompileError(
            f"error: cannot tell which class to start: {', '.join(found)} each have a main"
        )
    raise CompileError("error: no class has 'public static void main(String[] args)'")


def main_class_of_jar(jar: Path) -> str:
    import zipfile

    with zipfile.ZipFile(jar) as archive:
        manifest = archive.read("META-INF/MANIFEST.MF").decode().replace("\r\n ", "")
    if found := re.search(r"Main-Class: (\S+)", manifest):
        return found[1]
    raise CompileError("error: expected exactly one 'fun main'")
