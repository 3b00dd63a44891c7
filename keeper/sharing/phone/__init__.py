"""The phone sheet: one HTML file that plays a hero and loads nothing."""

WHERE_IT_PLAYS = (
    "The sheet rolls and keeps count in Chrome on Android. On an iPhone it is only to read."
)
