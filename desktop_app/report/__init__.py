"""What an analysis says. Every view renders a Report and computes nothing."""
