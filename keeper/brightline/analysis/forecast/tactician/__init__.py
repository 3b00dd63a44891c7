"""Choosing what a fighter does. The forecast, Watch one and Suggest all ask here."""
