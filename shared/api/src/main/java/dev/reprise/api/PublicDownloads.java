package dev.reprise.api;

import dev.reprise.core.error.Reasons;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.CloseableHttpResponse;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.utils.URIUtils;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.Timeout;

/** Reads the addresses that clients send, which must be https and public at every redirect. */
final class PublicDownloads {
  private static final int MAX_REDIRECTS = 10;
  private static final int PATIENCE_S = 30;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  private final DnsResolver resolver;
  private final Supplier<SSLContext> trust;

  PublicDownloads() {
    this(new PublicAddresses(InetAddress::getAllByName), SSLContexts::createDefault);
  }

  PublicDownloads(DnsResolver resolver, Supplier<SSLContext> trust) {
    this.resolver = resolver;
    this.trust = trust;
  }

  static URI address(String given) {
    return checked(parsed(given));
  }

  /** Browsers take a space in an address, so people paste them. */
  private static URI parsed(String given) {
    try {
      return new URI(new URI(given.strip().replace(" ", "%20")).toASCIIString());
    } catch (URISyntaxException e) {
      throw new Refusal(400, "the address is malformed: " + e.getReason());
    }
  }

  private static URI checked(URI url) {
    if (!"https".equalsIgnoreCase(url.getScheme())
        || url.getHost() == null
        || url.getUserInfo() != null
        || url.getPort() > 0xffff) {
      throw new Refusal(
          400,
          "only https addresses are followed, with a host and no password. Upload the file instead");
    }
    return url;
  }

  <T> T read(URI first, Function<InputStream, T> reader) {
    try (CloseableHttpClient client = client()) {
      URI url = first;
      for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
        CloseableHttpResponse response =
            CloseableHttpResponse.adapt(client.executeOpen(null, new HttpGet(url), null));
        try {
          if (response.getCode() == 200) {
            return reader.apply(response.getEntity().getContent());
          }
          if (!REDIRECTS.contains(response.getCode()) || !response.containsHeader("Location")) {
            throw new IOException("the server answered " + response.getCode());
          }
          url =
              checked(
                  URIUtils.resolve(url, parsed(response.getFirstHeader("Location").getValue())));
        } finally {
          // A plain close would first read the rest of the body, which may never end.
          response.close(CloseMode.IMMEDIATE);
        }
      }
      throw new IOException("it redirects too often");
    } catch (IOException e) {
      throw new Refusal(
          422,
          "cannot download from %s: %s. Check the address"
              .formatted(first.getHost(), Reasons.of(e)));
    }
  }

  private CloseableHttpClient client() {
    Timeout patience = Timeout.ofSeconds(PATIENCE_S);
    return HttpClients.custom()
        .setConnectionManager(
            PoolingHttpClientConnectionManagerBuilder.create()
                .setDnsResolver(resolver)
                .setTlsSocketStrategy(new DefaultClientTlsStrategy(trust.get()))
                .setDefaultConnectionConfig(
                    ConnectionConfig.custom()
                        .setConnectTimeout(patience)
                        .setSocketTimeout(patience)
                        .build())
                .build())
        .disableRedirectHandling()
        .disableAutomaticRetries()
        .disableContentCompression()
        .disableCookieManagement()
        .build();
  }
}
