# shellcheck shell=bash

# quiet_sam: keeps the SAM CLI from sending telemetry, and from its weekly look for a newer version.
quiet_sam() {
  export SAM_CLI_TELEMETRY=0
  export __SAM_CLI_APP_DIR=${XDG_CACHE_HOME:-$HOME/.cache}/reprise/tools/sam-settings
  mkdir -p "$__SAM_CLI_APP_DIR"
  echo "{\"telemetryEnabled\": false, \"lastVersionCheck\": $(date +%s).0}" >"$__SAM_CLI_APP_DIR/metadata.json"
}

# no_aws_account: whatever runs next can reach neither the user's account nor the metadata service.
no_aws_account() {
  unset AWS_PROFILE AWS_DEFAULT_PROFILE AWS_SESSION_TOKEN
  export AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test AWS_REGION=us-east-1 AWS_DEFAULT_REGION=us-east-1
  export AWS_CONFIG_FILE=/dev/null AWS_SHARED_CREDENTIALS_FILE=/dev/null AWS_EC2_METADATA_DISABLED=true
  # Each emulator's own address replaces this one.
  export AWS_ENDPOINT_URL=http://127.0.0.1:4566
}

# use_java_25: sets JAVA_25_HOME to a JDK like Lambda's, installing one if there is none.
use_java_25() {
  local installed=${XDG_CACHE_HOME:-$HOME/.cache}/reprise/tools/java-25 home
  for home in "${JAVA_25_HOME:-}" "${JAVA_HOME:-}" /usr/lib/jvm/*25* "$installed/lib/jvm"; do
    if grep -qs '^JAVA_VERSION="25' "$home/release"; then
      export JAVA_25_HOME=$home
      return
    fi
  done
  if ! command -v micromamba >/dev/null; then
    echo "The functions run on Java 25. Set JAVA_25_HOME, or install micromamba to have it fetched" >&2
    return 1
  fi
  micromamba create --yes --quiet --prefix "$installed" --override-channels --channel conda-forge openjdk=25
  export JAVA_25_HOME=$installed/lib/jvm
}
