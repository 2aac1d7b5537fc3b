"""wordprobs features"""

from argparse import Namespace

from ..model.features import FEATURE_TEMPLATES


def run(arguments: Namespace) -> int:
    groups: dict[str, list[str]] = {}
    for template in FEATURE_TEMPLATES:
        groups.setdefault(template.group, []).append(template.name)
    for group, names in groups.items():
        print(group, *names, sep="\n  ")
    return 0
