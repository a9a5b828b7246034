"""The parts of scripts/prove_verdict.py."""
