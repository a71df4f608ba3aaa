"""The screen of a Living Planet campaign."""

from pbwidgets.campaign.book import CampaignBook
from pbwidgets.campaign.sheet import campaign_sheet

__all__ = ["CampaignBook", "campaign_sheet"]
