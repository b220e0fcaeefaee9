package dev.reprise.media;

/**
 * A packet at which decoding the video can begin.
 *
 * @param startNs when it is shown, on the container's clock
 * @param offsetNs the {@link VideoClock}'s there
 */
record Keyframe(long startNs, long offsetNs, Mark mark) {}
