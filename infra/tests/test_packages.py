"""What `sam build` made fits Lambda, on both architectures."""

import re
import zipfile
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile

from emulator.sandbox import code_folders
from emulator.template import Template

MACHINES = {"x86_64": "EM_X86_64", "arm64": "EM_AARCH64"}
# Amazon Linux 2023 has glibc 2.34, and the C++ library of GCC 11.
NEWEST = {"GLIBC": (2, 34), "GLIBCXX": (3, 4, 29), "CXXABI": (1, 3, 13), "GCC": (7, 0, 0)}
ON_LAMBDA = re.compile(r"(ld-linux-.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+))\.so\.\d")
LIMIT_BYTES = 250_000_000


@pytest.fixture(params=MACHINES)
def template(request: pytest.FixtureRequest) -> Template:
    return Template("packages", "", {"Architecture": request.param})


def files(template: Template, function: str) -> list[Path]:
    folders = code_folders(template, function)
    return [file for folder in folders for file in folder.rglob("*") if file.is_file()]


def names(library: Path) -> list[str]:
    """Once a library is loaded, others may also ask for it by the name that it gives itself."""
    with library.open("rb") as stream:
        tags = ELFFile(stream).get_section_by_name(".dynamic").iter_tags("DT_SONAME")
        return [library.name, *(tag.soname for tag in tags)]


def test_each_function_with_its_layers_is_under_the_limit(template: Template) -> None:
    functions = template.of_type("AWS::Serverless::Function")
    assert functions
    for function in functions:
        assert 0 < sum(file.stat().st_size for file in files(template, function)) < LIMIT_BYTES


def test_native_code_needs_nothing_that_lambda_lacks(template: Template) -> None:
    libraries = [file for file in files(template, "EnrichFunction") if ".so" in file.name]
    bundled = {name for library in libraries for name in names(library)}
    assert {"libonnxruntime.so", "libtokenizers.so", "libjniavformat.so"} <= bundled
    for library in libraries:
        with library.open("rb") as stream:
            elf = ELFFile(stream)
            assert elf["e_machine"] == MACHINES[template.values["Architecture"]], library
            for tag in elf.get_section_by_name(".dynamic").iter_tags("DT_NEEDED"):
                assert tag.needed in bundled or ON_LAMBDA.fullmatch(tag.needed), library
            required = elf.get_section_by_name(".gnu.version_r")
            for source, versions in required.iter_versions() if required else []:
                for version in [] if source.name in bundled else versions:
                    family, _, number = version.name.rpartition("_")
                    assert tuple(map(int, number.split("."))) <= NEWEST[family], library


def test_the_jar_leaves_native_code_to_the_layers() -> None:
    (jar,) = files(Template("packages", "", {}), "PlanFunction")
    entries = zipfile.ZipFile(jar).namelist()
    assert not [name for name in entries if re.search(r"\.(so[.\d]*|dll|dylib|jnilib)$", name)]
