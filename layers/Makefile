# For `sam build`. Lambda unpacks a layer into /opt, so its libraries load in place from /opt/lib.
FROM := target/unpacked
layer = mkdir -p "$(ARTIFACTS_DIR)/lib" && cp $(addprefix $(FROM)/,$(1)) "$(ARTIFACTS_DIR)/lib"

build-FfmpegX86: target/ready
	$(call layer,org/bytedeco/*/linux-x86_64/*)

build-FfmpegArm: target/ready
	$(call layer,org/bytedeco/*/linux-arm64/*)

build-OnnxRuntimeX86: target/ready
	$(call layer,ai/onnxruntime/native/linux-x64/* native/lib/linux-x86_64/cpu/*)

build-OnnxRuntimeArm: target/ready
	$(call layer,ai/onnxruntime/native/linux-aarch64/* native/lib/linux-aarch64/cpu/*)

target/ready: pom.xml ../pom.xml
	cd .. && mvn -B -q -Dquick -pl layers clean package
	touch $@
