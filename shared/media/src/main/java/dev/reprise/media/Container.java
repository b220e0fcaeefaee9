package dev.reprise.media;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * The containers that may be opened. FFmpeg knows many more, among them playlists, which name other
 * files and addresses.
 */
enum Container {
  MP4("mov", Seek.TIME, Stamps.STEADY),
  MATROSKA("matroska", Seek.CLUSTER, Stamps.STEADY),
  AVI("avi", Seek.TIME, Stamps.COUNTED),
  ASF("asf", Seek.TIME, Stamps.STEADY),
  MXF("mxf", Seek.TIME, Stamps.STEADY),
  DV("dv", Seek.TIME, Stamps.STEADY),
  FLV("flv", Seek.BYTE, Stamps.STEADY),
  FLAC("flac", Seek.BYTE, Stamps.RESTARTING),
  OGG("ogg", Seek.BYTE, Stamps.RESTARTING),
  MPEGTS("mpegts", Seek.BYTE, Stamps.RESTARTING),
  MPEG("mpeg", Seek.BYTE, Stamps.RESTARTING),
  GIF("gif", Seek.TIME, Stamps.STEADY),
  APNG("apng", Seek.TIME, Stamps.STEADY),
  MP3("mp3", Seek.BYTE, Stamps.NONE),
  ADTS("aac", Seek.BYTE, Stamps.NONE),
  LOAS("loas", Seek.BYTE, Stamps.NONE),
  AC3("ac3", Seek.BYTE, Stamps.NONE),
  EAC3("eac3", Seek.BYTE, Stamps.NONE),
  DTS("dts", Seek.BYTE, Stamps.NONE),
  AMR("amr", Seek.BYTE, Stamps.NONE),
  WAV("wav", Seek.BYTE, Stamps.NONE),
  W64("w64", Seek.BYTE, Stamps.NONE),
  AIFF("aiff", Seek.BYTE, Stamps.NONE),
  AU("au", Seek.BYTE, Stamps.NONE),
  SPHERE("nistsphere", Seek.BYTE, Stamps.NONE),
  CAF("caf", Seek.TIME, Stamps.NONE),
  WAVPACK("wv", Seek.BYTE, Stamps.NONE),
  APE("ape", Seek.TIME, Stamps.NONE),
  TTA("tta", Seek.TIME, Stamps.NONE);

  /** How to get back to a packet. */
  enum Seek {
    /** The demuxer can start at any packet's position. */
    BYTE,
    /** The demuxer finds a timestamp in the container's own tables. */
    TIME,
    /** The demuxer must be told where the cluster that holds the packet starts. */
    CLUSTER
  }

  /** What a packet's timestamp is worth. */
  enum Stamps {
    /** The container stores none, and FFmpeg makes them up. */
    NONE,
    STEADY,
    /** FFmpeg counts chunks, and counts a large one twice, so only a long gap is real. */
    COUNTED,
    /** They wrap, or start anew where recordings were joined. */
    RESTARTING
  }

  final String demuxer;
  final Seek seek;
  final Stamps stamps;

  Container(String demuxer, Seek seek, Stamps stamps) {
    this.demuxer = demuxer;
    this.seek = seek;
    this.stamps = stamps;
  }

  static Optional<Container> readBy(String demuxer) {
    return Arrays.stream(values()).filter(each -> each.demuxer.equals(demuxer)).findFirst();
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
