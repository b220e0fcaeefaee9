# For `sam build`. All functions are one jar, which Maven builds if any of its sources is newer.
JAR := target/function/lib/reprise.jar
SOURCES := $(shell find ../pom.xml pom.xml src/main ../shared/*/pom.xml ../shared/*/src/main)

build-%: $(JAR)
	cp -R target/function/. "$(ARTIFACTS_DIR)"

$(JAR): $(SOURCES)
	cd .. && mvn -B -q -Dquick -Dmaven.test.skip -pl functions -am package
	touch $@
