package dev.reprise.core.insight;

import java.util.Optional;

/** An outside model, as the settings of an insight name it. */
public interface LanguageModel {
  /** A producer whose settings may name one. */
  interface User {
    Optional<LanguageModel> languageModel();
  }

  String name();

  /** A digest of its endpoint, name and revision. */
  String generation();

  /** How many characters of a document a prompt may hold. */
  int maxInput();

  /**
   * Its reply, which is not blank.
   *
   * @throws OutageException on a throttle, a server error or a time-out
   * @throws BadInputException on any other failure
   */
  String reply(String prompt);
}
