services:
  localstack:
    # The last image that needs no token.
    image: localstack/localstack:4.14.0
    ports: ["127.0.0.1:4566:4566"]
    environment:
      SERVICES: s3,dynamodb,sqs,events,cloudformation,ssm
      DISABLE_EVENTS: "1"
    healthcheck:
      test: [CMD, curl, --fail, --silent, http://127.0.0.1:4566/_localstack/health]
      interval: 2s
      retries: 60

networks:
  default:
    name: reprise
