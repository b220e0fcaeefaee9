package dev.reprise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.core.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium, which can reach nothing but the loopback address. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(program("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--disable-dev-shm-usage",
                "--mute-audio");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    // With both programs named, Selenium does not start its manager, which calls out.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver"))
                .build(),
            options);
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
    look(1280, 800, "light");
  }

  private static File program(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, name))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is not on the PATH. Install it"));
  }

  void look(int width, int height, String scheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", width < 600));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  Object script(String expression) {
    return driver.executeScript("return " + expression);
  }

  void await(String condition) throws InterruptedException {
    Instant giveUp = Instant.now().plus(PATIENCE);
    while (!Objects.equals(script("(async () => Boolean(" + condition + "))()"), true)) {
      assertThat(Instant.now())
          .as("%s, on a page that says: %s", condition, script("document.body.innerText"))
          .isBefore(giveUp);
      Thread.sleep(50);
    }
  }

  void awaitText(String selector, String text) throws InterruptedException {
    await(
        "[...document.querySelectorAll(%s)].some(each => each.textContent.includes(%s))"
            .formatted(Json.text(selector), Json.text(text)));
  }

  /** For people to look at, in {@code target/screenshots}. */
  void photograph(String name) throws IOException {
    Files.write(
        Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png"),
        driver.getScreenshotAs(OutputType.BYTES));
    assertThat(script("document.documentElement.scrollWidth <= innerWidth"))
        .as("%s fits the screen's width", name)
        .isEqualTo(true);
  }

  @Override
  public void close() {
    driver.quit();
  }
}
