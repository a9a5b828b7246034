"""What the scripts that write spec files share."""
