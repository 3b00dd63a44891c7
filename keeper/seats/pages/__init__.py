"""A seat's page: the HTML that a phone is sent."""
