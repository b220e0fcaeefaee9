package dev.reprise.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.reprise.core.state.Documents;
import dev.reprise.core.state.Lane;
import dev.reprise.core.state.Rows;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules between modules. */
class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.contains("/test-classes/") && !location.contains("-tests.jar"))
          .importPackages("dev.reprise");

  @ParameterizedTest
  @CsvSource({
    "core, core",
    "media, core",
    "inference, core",
    "outputs, core inference",
    "search, core",
    "local, core",
    "aws, core",
    "api, core"
  })
  void aModuleKnowsOnlyThoseBelowIt(String module, String below) {
    String known = (module + " " + below).replace(' ', '|');
    noClasses()
        .that()
        .resideInAPackage("dev.reprise." + module + "..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("dev\\.reprise\\.(?!(" + known + ")\\.).*")
        .check(SOURCE);
  }

  @ParameterizedTest
  @CsvSource({
    "org.bytedeco, media",
    "ai.onnxruntime, inference",
    "ai.djl, inference",
    "org.apache.lucene, search",
    "org.sqlite, local",
    "java.sql, local",
    "org.apache.hc, api",
    "picocli, cli"
  })
  void aLibraryStaysInItsModule(String library, String module) {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.reprise." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library + "..")
        .check(SOURCE);
  }

  /** A local command should not pay for loading the SDK. */
  @Test
  void theCommandLineKeepsAwsInItsStackClasses() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.reprise.aws..")
        .and()
        .haveNameNotMatching("dev\\.reprise\\.(cli\\.Stack|inference\\.remote).*")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("software.amazon..", "dev.reprise.aws..")
        .check(SOURCE);
  }

  @Test
  void theCoreNeedsNothingButJackson() {
    classes()
        .that()
        .resideInAPackage("dev.reprise.core..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "",
            "java..",
            "dev.reprise.core..",
            "com.fasterxml.jackson..",
            "org.yaml..",
            "org.jspecify..")
        .check(SOURCE);
  }

  @Test
  void theCoreIsGivenItsTimeAndRandomness() {
    noClasses()
        .that()
        .resideInAPackage("dev.reprise.core..")
        .should()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(Instant.class, "now")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Random.class, SecureRandom.class, UUID.class, Thread.class)
        .check(SOURCE);
  }

  @Test
  void onlyTheEngineWritesRows() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.reprise.core..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Rows.class, Documents.class, Lane.class)
        .check(SOURCE);
  }

  @Test
  void oneClassMakesTokenizersAsItMustFirstTurnOffTheirTelemetry() {
    noClasses()
        .that()
        .doNotHaveSimpleName("Tokenizer")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("ai.djl..")
        .check(SOURCE);
  }
}
