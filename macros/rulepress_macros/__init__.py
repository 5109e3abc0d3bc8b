"""Everything that publishes a rulebook. This module is the pluglet for mkdocs-macros."""

from typing import Any

__all__ = ["define_env"]


def define_env(env: Any) -> None:
    if "rulepress" not in env.conf.plugins:
        raise SystemExit(
            "The Rulepress macros need their plugin. Add rulepress to plugins in mkdocs.yml."
        )
    env.conf.plugins["rulepress"].register_macros(env)
