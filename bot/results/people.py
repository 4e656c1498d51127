"""People, as they are stored and as Discord describes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True, slots=True)
class Person:
    key: int
    user_id: int | None
    """None once the person has been forgotten."""
    name: str
    """Their display name; empty if they have set none, and Discord shows their username."""
    nicknames: Mapping[int, str] = field(default_factory=dict, hash=False)
    dm_channel_id: int | None = field(default=None, compare=False)
    hands_by_dm: bool = True
    pictures: bool = True
    locale: str | None = None
    """Their Discord language when they last acted, for the DMs that come later."""
    username: str = ""
    invitations: bool = True
    language: str | None = None
    """The catalogue that they chose over their Discord language."""
    auto_draw: bool = False
    auto_draw_offered: bool = False
    """They have been offered it or have set it, so no hand offers it again."""

    @property
    def speaks(self) -> str | None:
        return self.language or self.locale

    def name_in(self, guild_id: int | None) -> str:
        return self.nicknames.get(guild_id or 0) or self.name or self.username

    def updated(self, profile: "Profile") -> "Person":
        nicknames = dict(self.nicknames)
        if profile.guild_id is not None:
            nicknames.pop(profile.guild_id, None)
            nicknames |= {profile.guild_id: profile.nickname} if profile.nickname else {}
        return replace(
            self,
            name=profile.name,
            username=profile.username,
            nicknames=nicknames,
            locale=profile.locale,
        )


@dataclass(frozen=True, slots=True)
class Profile:
    """What one interaction says about its user."""

    user_id: int
    name: str
    guild_id: int | None = None
    nickname: str | None = None
    locale: str | None = None
    username: str = ""
