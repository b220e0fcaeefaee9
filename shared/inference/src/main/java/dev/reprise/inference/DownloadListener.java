package dev.reprise.inference;

/** Hears how far the download of one model has come, on the thread that asked for the model. */
@FunctionalInterface
public interface DownloadListener {
  DownloadListener NONE = (label, doneBytes, totalBytes) -> {};

  void progress(String label, long doneBytes, long totalBytes);
}
