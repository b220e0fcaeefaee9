package dev.reprise.core.testing;

import dev.reprise.core.Span;
import dev.reprise.core.Times;
import dev.reprise.core.document.Diarization;
import dev.reprise.core.document.Speech;
import dev.reprise.core.document.Token;
import dev.reprise.core.document.Vectors;
import dev.reprise.core.engine.Editor;
import dev.reprise.core.export.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Ninety seconds in which two people take turns, ten seconds each, and say a word a second. */
public final class Talk {
  public static final String RECIPE = ToyKinds.RECIPE + "  speakers: {kind: diarize}\n";
  public static final byte[] BYTES = ToyMedia.recording(3, 1);
  public static final long S = Times.SECOND_NS;

  public final World world;

  public Talk(World world) {
    this.world = world;
    say(second -> " w" + second + (second % 5 == 4 ? "." : ""), 0);
    world.kinds.diarization = voices("voice1", 0, 1);
  }

  public String add(String name) {
    world.files.put(name, BYTES);
    return world.add(name, RECIPE);
  }

  /** Sets the word of each second, which may be empty, and how late its times are. */
  public void say(IntFunction<String> words, long lateNs) {
    world.kinds.script =
        window ->
            new Speech("en", false, List.of())
                .with(
                    List.of(
                        new Speech.Phrase(
                            LongStream.range(window.start() / S, window.end() / S)
                                .mapToObj(
                                    at ->
                                        new Speech.Word(
                                            words.apply((int) at),
                                            at * S + lateNs,
                                            at * S + S / 2 + lateNs,
                                            0.5))
                                .filter(word -> !word.text().isEmpty())
                                .toList())));
  }

  /** Speakers who take turns in order. Equal axes are the same voice. */
  public static Diarization voices(String generation, int... axes) {
    List<Diarization.Voice> voices = new ArrayList<>();
    for (int axis : axes) {
      float[] vector = new float[8];
      vector[axis] = 1;
      voices.add(new Diarization.Voice(Vectors.encode(vector), 100 + axis, null));
    }
    return new Diarization(
        generation,
        voices,
        IntStream.range(0, 9)
            .mapToObj(
                turn ->
                    new Diarization.Turn(
                        turn % axes.length + 1,
                        turn * 10L * S,
                        (turn + 1) * 10L * S,
                        Diarization.Grade.HIGH))
            .toList());
  }

  public String export(String id, Format format) {
    return export(id, format, Span.ALL);
  }

  public String export(String id, Format format, Span within) {
    return format.text(world.open(id), within);
  }

  public String text(String id) {
    return Token.line(world.open(id).spoken(Span.ALL));
  }

  public void name(String id, String... names) {
    Editor editor = world.engine.editor();
    editor.confirm(id, editor.speakers(id).result(), List.of(names));
    world.drain();
  }
}
