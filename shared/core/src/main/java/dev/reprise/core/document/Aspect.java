package dev.reprise.core.document;

/** The named vectors: the sides of a moment that a query can be compared with. */
public enum Aspect {
  /** All the others. No hit has this one. */
  COMBINED,
  /** What was said, or the words of a text. */
  SPEECH,
  /** Text on the screen. */
  WRITING,
  DESCRIPTION,
  PEOPLE,
  ACTIONS,
  OBJECTS,
  PICTURE
}
