"""Installs dist/xplay-blender.zip, or $XPLAY_EXTENSION, into a fresh Blender and uses it. See scripts/test-blender."""

import os
import shutil
import sys
import unittest
from pathlib import Path

from support import SCRATCH

chosen = sys.argv[1:] or ["discover", "-s", str(Path(__file__).parent)]
passed = unittest.main(module=None, argv=[sys.argv[0], *chosen], exit=False).result.wasSuccessful()
shutil.rmtree(SCRATCH)
sys.stdout.flush()
os._exit(not passed)  # Blender as a module can hang when Python ends.
