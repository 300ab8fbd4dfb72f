"""The parts of build/pwa.py and build/native.py."""
