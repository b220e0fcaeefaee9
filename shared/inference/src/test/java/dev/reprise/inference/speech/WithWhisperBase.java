package dev.reprise.inference.speech;

import dev.reprise.inference.testing.Models;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Keeps the default speech model open for the tests of one class. */
abstract class WithWhisperBase {
  static Whisper whisper;

  @BeforeAll
  static void open() {
    whisper = Whisper.open(Models.prepare("openai/whisper-base"));
  }

  @AfterAll
  static void close() {
    whisper.close();
  }
}
