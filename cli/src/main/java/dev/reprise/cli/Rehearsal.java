package dev.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs the most used commands on a throw-away library, so that the start script can archive the
 * classes that they load. Its recipes give no model anything to read, so it downloads nothing.
 */
public final class Rehearsal {
  private static final int SOUND_BYTES = 8 * 8000;

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory("reprise");
    try {
      rehearse(folder);
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private static void rehearse(Path folder) throws IOException {
    String text =
        Files.writeString(folder.resolve("a.txt"), "Some words to find. ".repeat(500)).toString();
    String sound = Files.write(folder.resolve("a.wav"), silence()).toString();
    String speech =
        Files.writeString(folder.resolve("speech.yaml"), "outputs: {a: {kind: transcribe}}")
            .toString();
    String meaning =
        Files.writeString(folder.resolve("meaning.yaml"), "outputs: {a: {kind: embed}}").toString();
    Map<String, String> environment = Map.of("HOME", folder.toString());
    Terminal nowhere =
        new Terminal(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), true);
    for (List<String> command :
        List.of(
            List.of("add", sound, "--recipe", meaning),
            List.of("add", text, "--recipe", speech, "--json"),
            List.of("status"),
            List.of("status", sound, "--json"),
            List.of("show", text),
            List.of("search", "some words", "--json"),
            List.of("export", sound, "--format", "srt"),
            List.of("export", text, "--format", "json"),
            List.of("verify"))) {
      Main.run(command.toArray(String[]::new), environment, nowhere);
    }
  }

  /** A WAV file of 8-bit sound at 8 kHz. */
  private static byte[] silence() {
    ByteBuffer wav = ByteBuffer.allocate(44 + SOUND_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    wav.put("RIFF".getBytes(UTF_8))
        .putInt(36 + SOUND_BYTES)
        .put("WAVEfmt ".getBytes(UTF_8))
        .putInt(16);
    wav.putShort((short) 1)
        .putShort((short) 1)
        .putInt(8000)
        .putInt(8000)
        .putShort((short) 1)
        .putShort((short) 8);
    return wav.put("data".getBytes(UTF_8)).putInt(SOUND_BYTES).array();
  }
}
