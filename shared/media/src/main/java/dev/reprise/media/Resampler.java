package dev.reprise.media;

import static dev.reprise.core.port.MediaReader.Decoder.SAMPLE_RATE;
import static org.bytedeco.ffmpeg.global.avutil.AV_SAMPLE_FMT_FLTP;
import static org.bytedeco.ffmpeg.global.avutil.av_channel_layout_default;
import static org.bytedeco.ffmpeg.global.swresample.swr_alloc_set_opts2;
import static org.bytedeco.ffmpeg.global.swresample.swr_convert;
import static org.bytedeco.ffmpeg.global.swresample.swr_free;
import static org.bytedeco.ffmpeg.global.swresample.swr_init;

import dev.reprise.core.Span;
import java.math.BigInteger;
import org.bytedeco.ffmpeg.avutil.AVChannelLayout;
import org.bytedeco.ffmpeg.swresample.SwrContext;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.PointerPointer;

/**
 * Resamples any piece of a run to the very samples that resampling all of it would give. A piece
 * starts where an input and an output sample coincide, and has a margin wider than the filter.
 */
final class Resampler {
  /** In samples at the lower of the two rates. FFmpeg's filter reaches about 17 to each side. */
  private static final int MARGIN = 64;

  private final int rate;
  private final int inputsPerCycle;
  private final int outputsPerCycle;
  private final int marginCycles;

  Resampler(int rate) {
    this.rate = rate;
    int cyclesPerSecond = BigInteger.valueOf(rate).gcd(BigInteger.valueOf(SAMPLE_RATE)).intValue();
    inputsPerCycle = rate / cyclesPerSecond;
    outputsPerCycle = SAMPLE_RATE / cyclesPerSecond;
    marginCycles = rate == SAMPLE_RATE ? 0 : 1 + MARGIN / Math.min(inputsPerCycle, outputsPerCycle);
  }

  /** The input samples needed for these output samples. They may lie outside the run. */
  Span inputFor(Span output) {
    long endCycle = (output.end() + outputsPerCycle - 1) / outputsPerCycle + marginCycles;
    return new Span(firstCycle(output) * inputsPerCycle, endCycle * inputsPerCycle);
  }

  /** Writes the samples {@code output}, given those that {@link #inputFor} named. */
  void resample(float[] input, Span output, float[] into, int offset) {
    int count = (int) output.length();
    if (rate == SAMPLE_RATE) {
      System.arraycopy(input, 0, into, offset, count);
      return;
    }
    int skipped = (int) (output.start() - firstCycle(output) * outputsPerCycle);
    SwrContext context = new SwrContext(null);
    try (AVChannelLayout mono = new AVChannelLayout();
        FloatPointer in = new FloatPointer(input);
        FloatPointer out = new FloatPointer((long) skipped + count);
        PointerPointer<FloatPointer> inPlanes = new PointerPointer<>(new FloatPointer[] {in});
        PointerPointer<FloatPointer> outPlanes = new PointerPointer<>(new FloatPointer[] {out})) {
      av_channel_layout_default(mono, 1);
      swr_alloc_set_opts2(
          context, mono, AV_SAMPLE_FMT_FLTP, SAMPLE_RATE, mono, AV_SAMPLE_FMT_FLTP, rate, 0, null);
      if (swr_init(context) < 0
          || swr_convert(context, outPlanes, skipped + count, inPlanes, input.length)
              != skipped + count) {
        throw new IllegalStateException("FFmpeg could not resample from " + rate + " Hz");
      }
      out.position(skipped).get(into, offset, count);
    } finally {
      swr_free(context);
    }
  }

  private long firstCycle(Span output) {
    return output.start() / outputsPerCycle - marginCycles;
  }
}
