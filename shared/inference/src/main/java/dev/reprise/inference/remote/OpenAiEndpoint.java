package dev.reprise.inference.remote;

import static java.util.Objects.requireNonNullElse;

import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** A server that speaks OpenAI's chat completions. */
public final class OpenAiEndpoint implements Endpoint {
  /** Not OpenAI's own variable, whose key would go to whatever address a recipe names. */
  public static final String KEY_VARIABLE = "REPRISE_ENDPOINT_KEY";

  private final String address;
  private final OpenAiChatModel chat;

  public OpenAiEndpoint(URI address, String model, @Nullable String key, Duration timeout) {
    this.address = address.toString();
    chat =
        OpenAiChatModel.builder()
            .baseUrl(this.address)
            .modelName(model)
            .apiKey(key)
            .maxCompletionTokens(Calls.MAX_REPLY_TOKENS)
            .timeout(timeout)
            .maxRetries(0)
            .build();
  }

  @Override
  public String ask(String prompt, byte[] jpeg) {
    return ask(
        UserMessage.from(
            ImageContent.from(
                Base64.getEncoder().encodeToString(jpeg),
                "image/jpeg",
                ImageContent.DetailLevel.AUTO),
            TextContent.from(prompt)));
  }

  @Override
  public String ask(String prompt) {
    return ask(UserMessage.from(prompt));
  }

  private String ask(UserMessage question) {
    try {
      return requireNonNullElse(chat.chat(question).aiMessage().text(), "");
    } catch (RuntimeException e) {
      Throwable cause = e instanceof HttpException ? e : e.getCause();
      throw cause instanceof HttpException http
          ? Calls.failed(address, http.statusCode(), "Put its key in " + KEY_VARIABLE, e)
          : Calls.failed(address, e);
    }
  }
}
