"""The screen of a Living Planet campaign."""

from pbwidgets.boards.living_planet.campaign.book import CampaignBook
from pbwidgets.boards.living_planet.campaign.sheet import campaign_sheet

__all__ = ["CampaignBook", "campaign_sheet"]
