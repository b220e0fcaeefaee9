package dev.reprise.api;

import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hc.client5.http.DnsResolver;

/**
 * Resolves only names that lead to the public internet. The connection goes to the very addresses
 * that were checked here, so a name cannot answer once for the check and again for the call.
 */
final class PublicAddresses implements DnsResolver {
  /** The JDK's own tests for an address know only the oldest of IANA's special blocks. */
  private static final List<Block> SPECIAL =
      Stream.of(
              "0.0.0.0/8",
              "10.0.0.0/8",
              "100.64.0.0/10",
              "127.0.0.0/8",
              "169.254.0.0/16",
              "172.16.0.0/12",
              "192.0.0.0/24",
              "192.168.0.0/16",
              "198.18.0.0/15",
              "224.0.0.0/3",
              // Teredo and 6to4, which carry an IPv4 address inside.
              "2001::/32",
              "2002::/16")
          .map(Block::of)
          .toList();

  private static final Block GLOBAL_IPV6 = Block.of("2000::/3");

  private final Resolver resolver;

  interface Resolver {
    InetAddress[] resolve(String host) throws UnknownHostException;
  }

  private record Block(int length, int ignoredBits, BigInteger start) {
    static Block of(String written) {
      String[] halves = written.split("/", 2);
      try {
        byte[] start = InetAddress.getByName(halves[0]).getAddress();
        int ignoredBits = 8 * start.length - Integer.parseInt(halves[1]);
        return new Block(
            start.length, ignoredBits, new BigInteger(1, start).shiftRight(ignoredBits));
      } catch (UnknownHostException e) {
        throw new UncheckedIOException(e);
      }
    }

    boolean holds(InetAddress address) {
      byte[] bytes = address.getAddress();
      return bytes.length == length
          && new BigInteger(1, bytes).shiftRight(ignoredBits).equals(start);
    }
  }

  PublicAddresses(Resolver resolver) {
    this.resolver = resolver;
  }

  static boolean isPublic(InetAddress address) {
    return (address instanceof Inet4Address || GLOBAL_IPV6.holds(address))
        && SPECIAL.stream().noneMatch(block -> block.holds(address));
  }

  @Override
  public InetAddress[] resolve(String host) throws UnknownHostException {
    InetAddress[] addresses = resolver.resolve(host);
    if (!Stream.of(addresses).allMatch(PublicAddresses::isPublic)) {
      throw new Refusal(400, host + " is a private or link-local address. Upload the file instead");
    }
    return addresses;
  }

  @Override
  public String resolveCanonicalHostname(String host) {
    return host;
  }
}
