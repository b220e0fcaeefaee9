package dev.reprise.core.testing;

import java.util.List;

/** Short talks that have nothing to do with each other, a sentence to a line. */
public final class Talks {
  public static final String BREAD =
      """
      Good bread needs only flour, water, salt and a little patience.
      My teacher, Marta Lindqvist, ran a bakery in Uppsala for thirty years.
      She taught me to mix the flour and the water first, and to let the dough rest.
      The yeast goes in later, along with the salt.
      Knead the dough until it is smooth and springs back under your finger.
      Then cover the bowl, and leave the dough to rise somewhere warm.
      When it has doubled, shape a round loaf and dust it with flour.
      The oven must be very hot, and Marta always threw in a cup of water for steam.
      Bake the loaf for forty minutes, until the crust is dark.
      Let the bread cool before you slice it, however good it smells.
      """;

  public static final String PLANETS =
      """
      Jupiter is the largest planet that orbits the sun.
      Through a small telescope you can see four of its moons.
      They were first described by Galileo, who watched them move from night to night.
      One of those moons hides an ocean under a shell of ice.
      Another has hundreds of volcanoes, because the planet's gravity keeps squeezing it.
      The planet itself is made of hydrogen and helium, and has no solid surface.
      A storm wider than our own planet has raged in its clouds for centuries.
      A probe needs about six years to reach an orbit around Jupiter.
      Astronomers hope that the next probe will find out whether that ocean could hold life.
      Until then, a telescope and a clear night sky will have to do.
      """;

  public static final String LOANS =
      """
      A mortgage is a loan that a bank secures against your house.
      Each monthly payment covers the interest and a part of the debt.
      In the first years, most of the payment goes to interest.
      A fixed rate keeps the payment the same for the whole term of the loan.
      A variable rate follows the central bank, and may rise or fall.
      Lenders look at your income and your credit record before they make an offer.
      A larger deposit usually earns you a lower interest rate.
      Ask whether the bank charges a fee if you repay the loan early.
      If you miss several payments, the lender can sell the house.
      So borrow less money than the bank is willing to lend.
      """;

  public static final List<String> ALL = List.of(BREAD, PLANETS, LOANS);

  private Talks() {}
}
