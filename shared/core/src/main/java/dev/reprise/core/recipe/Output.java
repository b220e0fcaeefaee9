package dev.reprise.core.recipe;

import dev.reprise.core.Stage;
import dev.reprise.core.document.Thumbnails;
import dev.reprise.core.output.Kind;
import dev.reprise.core.output.Medium;
import dev.reprise.core.output.Model;
import dev.reprise.core.output.Producer;
import dev.reprise.core.text.TextKind;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One named thing to compute.
 *
 * @param id hashes kind, settings, model generation, producer version and the inputs' ids
 */
public record Output(
    String name,
    String id,
    Kind kind,
    @Nullable Model model,
    boolean required,
    List<Output> inputs,
    Producer producer) {
  /** The step that computes it: one after the latest of its inputs. */
  public int step() {
    return inputs.stream().mapToInt(input -> input.step() + 1).max().orElse(Stage.ENRICH_STEP);
  }

  /** Whether it has anything to read in a source, directly or through its inputs. */
  public boolean readsAnyOf(Predicate<Medium> has) {
    return has.test(kind.reads()) || inputs.stream().anyMatch(input -> input.readsAnyOf(has));
  }

  /** Whether recipes have it without naming it. */
  public boolean isImplicit() {
    return name.equals(TextKind.NAME) || name.equals(Thumbnails.NAME);
  }

  /** Whether it has one value for the whole document. */
  public boolean isWhole() {
    return kind.readsWhole();
  }
}
