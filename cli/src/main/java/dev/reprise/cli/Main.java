package dev.reprise.cli;

import dev.reprise.core.Nearest;
import dev.reprise.core.error.Reasons;
import dev.reprise.core.error.RefusedException;
import dev.reprise.local.LocalLibrary;
import dev.reprise.media.FfmpegReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code reprise} command. */
@Command(
    name = "reprise",
    description =
        "Turns recordings, videos and texts into documents that you can search to the second.",
    footer = {
      "%nDOC is a path or key, a file name that is unique, or the start of an id.",
      "`reprise deploy --help` tells how to run it all on AWS."
    })
public final class Main {
  static final int OK = 0;
  static final int FAILED = 1;
  static final int WRONG_USAGE = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private final Session session;

  private Main(Session session) {
    this.session = session;
  }

  @Option(
      names = "--stack",
      paramLabel = "NAME",
      scope = CommandLine.ScopeType.INHERIT,
      description = "Work on a deployed stack instead of the local library.")
  void stack(String name) {
    session.useStack(name);
  }

  public static void main(String[] args) {
    StartScript.dieWithIt();
    // Their code is slow to load, and this thread begins with Jackson's.
    Ahead.run(
        () -> {
          new CommandLine(new CommandLine.HelpCommand()).parseArgs();
          LocalLibrary.preload();
          if (args.length > 0 && args[0].equals("add")) {
            FfmpegReader.preload();
          }
        });
    Terminal terminal =
        new Terminal(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("reprise.terminal"));
    System.exit(run(args, System.getenv(), terminal));
  }

  static int run(String[] args, Map<String, String> environment, Terminal terminal) {
    try (Session session = new Session(environment, terminal)) {
      int status =
          commandLine(session, args).execute(args.length == 0 ? new String[] {"--help"} : args);
      return terminal.finish() ? status : FAILED;
    } catch (RuntimeException | Error e) {
      return report(e, terminal);
    }
  }

  private static CommandLine commandLine(Session session, String[] args) {
    Map<String, Function<Session, Object>> commands = new LinkedHashMap<>();
    commands.put("add", AddCommand::new);
    commands.put("status", StatusCommand::new);
    commands.put("show", ShowCommand::new);
    commands.put("search", SearchCommand::new);
    commands.put("ask", AskCommand::new);
    commands.put("insights", InsightsCommand::new);
    commands.put("export", ExportCommand::new);
    commands.put("serve", ServeCommand::new);
    commands.put("speakers", SpeakersCommand::new);
    commands.put("correct", CorrectCommand::new);
    commands.put("verify", VerifyCommand::new);
    commands.put("reindex", ReindexCommand::new);
    commands.put("retry", DocumentCommands.Retry::new);
    commands.put("discard", DocumentCommands.Discard::new);
    commands.put("pin", DocumentCommands.Keep::new);
    commands.put("unpin", DocumentCommands.Release::new);
    commands.put("audit", AuditCommand::new);
    commands.put("recipe", RecipeCommand::new);
    commands.put("models", ModelsCommand::new);
    commands.put("backfill", BackfillCommand::new);
    commands.put("setup", SetupCommand::new);
    // Reflection over a command takes milliseconds, so only the one that is wanted pays them.
    if (args.length > 0 && commands.containsKey(args[0])) {
      commands.keySet().retainAll(Set.of(args[0]));
    }
    CommandLine line = new CommandLine(new Main(session));
    commands.forEach((name, command) -> line.addSubcommand(name, command.apply(session)));
    Terminal terminal = session.terminal();
    return line.setOut(terminal.out())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (wrong, unused) -> {
              terminal.error(
                  Reasons.of(wrong)
                      + ". "
                      + nearestOption(wrong)
                      + "See `"
                      + wrong.getCommandLine().getCommandSpec().qualifiedName()
                      + " --help`");
              return WRONG_USAGE;
            })
        .setExecutionExceptionHandler((failure, unused, parsed) -> report(failure, terminal));
  }

  private static String nearestOption(CommandLine.ParameterException wrong) {
    if (wrong instanceof CommandLine.UnmatchedArgumentException unknown
        && unknown.isUnknownOption()) {
      String typed = unknown.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
      List<String> known =
          wrong.getCommandLine().getCommandSpec().optionsMap().keySet().stream()
              .filter(name -> name.startsWith("--"))
              .toList();
      return Nearest.of(typed, known).map(name -> "Did you mean " + name + "? ").orElse("");
    }
    return "";
  }

  private static int report(Throwable failure, Terminal terminal) {
    terminal.finish();
    terminal.error(Reasons.explain(failure));
    return failure instanceof RefusedException ? WRONG_USAGE : FAILED;
  }
}
