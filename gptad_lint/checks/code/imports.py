"""The module from which a page's samples take each name, which may be another library's."""

import re
import sys

PYTHON = re.compile(r"\bfrom (?P<module>\w+)[\w.]* import (?P<names>\([^()]{0,1000}\)|.*)")
JAVASCRIPT = re.compile(
    r"""\b(?:import|const|let|var) (?P<names>[\w$\s,{}*]{1,1000}?)\s*"""
    r"""(?:from |= require\()["'](?P<module>[@\w][\w@/:.-]*)"""
)
JAVA_OR_RUST = re.compile(r"\b(?:import|use) (?P<module>[\w.:]+)[.:](?P<names>\w+|\{[^{}]{0,1000}\});")
WHOLE_MODULE = re.compile(r"\bimport (?P<module>\w+)[\w.]*(?: as (?P<alias>\w+))?$", re.MULTILINE)
QUALIFIED = re.compile(r"(?<![\w.])(?P<first>\w+)(?P<names>(?:\.\w+)++)")


def modules_of_names(text: str) -> dict[str, str]:
    found = {
        name: statement["module"]
        for pattern in (PYTHON, JAVASCRIPT, JAVA_OR_RUST)
        for statement in pattern.finditer(text)
        for name in re.findall(r"\w+", statement["names"])
    }
    modules = {name: name for name in sys.stdlib_module_names} | found
    modules |= {each["alias"] or each["module"]: each["module"] for each in WHOLE_MODULE.finditer(text)}
    for qualified in QUALIFIED.finditer(text):
        if module := modules.get(qualified["first"]):
            found |= dict.fromkeys(qualified["names"].split(".")[1:], module)
    return found
