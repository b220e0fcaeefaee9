"""Prints the second at which each shot begins, as PySceneDetect finds them with its defaults."""

import sys

from scenedetect import ContentDetector, detect

for start, _ in detect(sys.argv[1], ContentDetector()):
    print(start.seconds)
