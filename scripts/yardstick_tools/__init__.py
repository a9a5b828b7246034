"""The parts of scripts/yardstick.py."""
