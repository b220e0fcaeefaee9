openapi: 3.1.0
info:
  title: Reprise
  version: "1"
  license: {name: Apache-2.0, identifier: Apache-2.0}
  description: >-
    Fields may be added to replies. One with no value is left out. Times in replies are nanoseconds,
    and in parameters are written as 90, 1m30s or 1:30. An unknown parameter or field is refused.
    On a stack, requests are signed with SigV4 for the service "lambda".

paths:
  /v1/openapi.yaml:
    get:
      summary: This description
      responses:
        "200": {description: As YAML, content: {application/yaml: {}}}
        default: {$ref: "#/components/responses/Error"}

  /v1/jobs:
    post:
      summary: Take in an https address, a text, or small media
      description: Give exactly one of the three. An address is downloaded before the reply.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf: [{$ref: "#/components/schemas/Order"}]
              properties:
                url: {type: string}
                text: {type: string}
                media: {type: string, contentEncoding: base64, description: It needs a name}
      responses:
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Error"}

  /v1/uploads:
    post:
      summary: Ask where to send a file
      description: >-
        On a stack this is a presigned S3 address, good for 15 minutes and 5 GB. S3 answers 412 if
        the name is taken. The document appears shortly after the upload.
      requestBody:
        required: true
        content:
          application/json:
            schema: {allOf: [{$ref: "#/components/schemas/Order"}], required: [name]}
      responses:
        "200":
          description: The request to make, with the file as its body
          content:
            application/json:
              schema:
                type: object
                required: [id, name, method, url, headers]
                properties:
                  id: {type: string}
                  name: {type: string}
                  method: {const: PUT}
                  url: {type: string}
                  headers: {type: object, additionalProperties: {type: string}}
        default: {$ref: "#/components/responses/Error"}
    put:
      summary: Take in the file in the body
      parameters:
        - {name: name, in: query, required: true, schema: {type: string}}
        - {name: with, in: query, schema: {type: string}, description: Outputs between commas}
        - {name: only, in: query, schema: {type: string}}
        - {name: audio_track, in: query, schema: {type: integer, minimum: 1}}
        - {name: replace, in: query, schema: {type: boolean}}
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents:
    get:
      summary: List documents by name
      parameters:
        - {name: prefix, in: query, schema: {type: string}}
        - {name: after, in: query, schema: {type: string}, description: The last page's next}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: A page. On a stack it may be a moment behind
          content:
            application/json:
              schema:
                type: object
                required: [documents]
                properties:
                  next: {type: string}
                  documents:
                    type: array
                    items:
                      type: object
                      required: [id, name, state, degraded, media, duration_ns]
                      properties:
                        id: {type: string}
                        name: {type: string}
                        state: {$ref: "#/components/schemas/State"}
                        degraded: {type: boolean}
                        media: {type: array, items: {enum: [audio, picture, text]}}
                        duration_ns: {type: integer}
                        trouble: {type: string, description: Why its state cannot be read. It is then listed as failed}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: The status of a document, and so of its job
      responses:
        "200": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/retry:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      summary: Try again what has failed
      responses:
        "202": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/discard:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      summary: Hide a document, and stop its work
      parameters: [{name: purge, in: query, schema: {type: boolean}, description: Erase its results too}]
      responses:
        "200": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/export:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: The document as a file
      parameters:
        - name: format
          in: query
          schema: {enum: [txt, srt, vtt, md, json, shots, rttm, lines, chapters], default: json}
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
      responses:
        "200":
          description: The JSON has a schema of its own, docs/document.schema.json
          content: {application/json: {}, text/plain: {}, text/vtt: {}, text/csv: {}}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/transcript:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: The sentences, about an hour to a page
      parameters: [{$ref: "#/components/parameters/from"}, {$ref: "#/components/parameters/to"}]
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [lines]
                properties:
                  lines: {type: array, items: {$ref: "#/components/schemas/Line"}}
                  next: {type: string, description: The next page's from}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/shots:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: The shots, about an hour to a page
      parameters: [{$ref: "#/components/parameters/from"}, {$ref: "#/components/parameters/to"}]
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [shots]
                properties:
                  shots:
                    type: array
                    items:
                      type: object
                      required: [start_ns, end_ns]
                      properties: {start_ns: {type: integer}, end_ns: {type: integer}}
                  next: {type: string, description: The next page's from}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/thumbnail:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: The thumbnail of the shot at a time, or else the poster
      parameters: [{name: at, in: query, schema: {type: string}}]
      responses:
        "200": {description: The picture, content: {image/jpeg: {}}}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/media:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: The very source that was published
      parameters: [{name: Range, in: header, schema: {type: string}}]
      responses:
        "200": {description: All of it, content: {"*/*": {}}}
        "206": {description: A range of at most 4 MiB, content: {"*/*": {}}}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/speakers:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: The speakers, with suggested names
      responses:
        "200": {$ref: "#/components/responses/Speakers"}
        default: {$ref: "#/components/responses/Error"}
    put:
      summary: Name all the speakers
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [result, labels]
              properties:
                result: {type: string, description: From the list that the user saw}
                labels: {type: array, items: {type: string}, description: "One for each, in order"}
      responses:
        "200": {$ref: "#/components/responses/Speakers"}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/corrections:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      summary: Put a text in place of the words that begin within a span
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Line"}}}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/subtitles:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      summary: Correct the transcript from an edited SRT or VTT file
      requestBody: {required: true, content: {text/vtt: {}, application/x-subrip: {}}}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/insights:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: All insights, by their outputs' names
      responses:
        "200":
          description: Each with its value, or why it has none
          content:
            application/json:
              schema: {type: object, additionalProperties: {$ref: "#/components/schemas/Insight"}}
        default: {$ref: "#/components/responses/Error"}

  /v1/documents/{id}/insights/{name}:
    parameters:
      - {$ref: "#/components/parameters/id"}
      - {name: name, in: path, required: true, schema: {type: string}, description: Of its output or kind}
    get:
      summary: One insight
      responses:
        "200":
          description: Its value, or why it has none
          content: {application/json: {schema: {$ref: "#/components/schemas/Insight"}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Compute one insight afresh
      responses:
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Error"}

  /v1/search:
    description: docs/search.md describes each parameter. A filter may be repeated.
    parameters:
      - name: vector
        in: query
        schema: {enum: [combined, speech, writing, description, people, actions, objects, picture]}
      - {name: by, in: query, schema: {enum: [both, words, meaning]}}
      - {name: detail, in: query, schema: {enum: [brief, full]}}
      - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 10}}
      - {name: offset, in: query, schema: {type: integer, minimum: 0}}
      - name: filters
        in: query
        style: form
        explode: true
        schema:
          type: object
          properties:
            document: {type: string}
            prefix: {type: string}
            type: {enum: [audio, video, picture, text]}
            from: {type: string}
            to: {type: string}
            speaker: {type: string}
            object: {type: string}
            label: {type: string}
            people: {type: string}
            min_score: {type: number}
          patternProperties: {"^meta\\.": {type: string}}
    get:
      summary: Find moments by words and meaning
      parameters: [{name: q, in: query, required: true, schema: {type: string, maxLength: 500}}]
      responses:
        "200": {$ref: "#/components/responses/Hits"}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Find shots that look like the picture in the body
      requestBody: {required: true, content: {"image/*": {}}}
      responses:
        "200": {$ref: "#/components/responses/Hits"}
        default: {$ref: "#/components/responses/Error"}

  /v1/ask:
    post:
      summary: Answer a question from the documents, and cite the moments
      description: The query takes a search's filters.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [question], properties: {question: {type: string}}}
      responses:
        "200":
          description: It has a text only where an insight of those documents names a language model
          content:
            application/json:
              schema:
                type: object
                required: [moments, notes]
                properties:
                  text: {type: string}
                  written_by: {type: string}
                  notes: {type: array, items: {type: string}}
                  moments:
                    type: array
                    items:
                      type: object
                      required: [number, cited, id, name, text]
                      properties:
                        number: {type: integer}
                        cited: {type: boolean}
                        id: {type: string}
                        name: {type: string}
                        start_ns: {type: integer}
                        end_ns: {type: integer}
                        start_byte: {type: integer}
                        end_byte: {type: integer}
                        text: {type: string}
        default: {$ref: "#/components/responses/Error"}

components:
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string, pattern: "^[0-9a-f]{32}$"}}
    from: {name: from, in: query, schema: {type: string}}
    to: {name: to, in: query, schema: {type: string}}

  responses:
    Error:
      description: >-
        400 for a malformed request, 403 for another site's, 404, 405, 409 when a name is taken or
        nothing is published, 413 for too much, 416, 422 when this source or document does not allow
        it, 500 for damage or a fault, and 503 to be tried again
      content:
        application/json:
          schema: {type: object, required: [error], properties: {error: {type: string}}}
    Job:
      description: The work is queued. The job's id is the document's
      headers: {Location: {schema: {type: string}, description: Of its status}}
      content:
        application/json:
          schema:
            type: object
            required: [id, name]
            properties: {id: {type: string}, name: {type: string}}
    Changed:
      description: The number of places that differed
      content:
        application/json:
          schema: {type: object, required: [changed], properties: {changed: {type: integer}}}
    Status:
      description: As `reprise status --json` prints it
      content:
        application/json:
          schema:
            type: object
            required: [id, name, state, degraded, revision, stages, outputs, errors]
            properties:
              id: {type: string}
              name: {type: string}
              state: {$ref: "#/components/schemas/State"}
              degraded: {type: boolean}
              stalled: {type: boolean}
              paused: {type: boolean}
              deleted: {type: boolean}
              earlier_version: {type: boolean}
              unavailable: {type: string}
              trouble: {type: string, description: "Why `reprise serve` has stopped its work, until a retry"}
              revision: {type: integer}
              pinned: {type: array, items: {type: integer}}
              type: {enum: [audio, video, picture, text]}
              duration_ns: {type: integer}
              stages:
                type: array
                items:
                  type: object
                  required: [stage, state, done, total, lanes]
                  properties:
                    stage: {enum: [fetch, plan, enrich, derive, publish]}
                    state: {enum: [waiting, running, done]}
                    done: {type: integer}
                    total: {type: integer}
                    lanes:
                      type: array
                      items:
                        type: object
                        required: [done, total]
                        properties: {done: {type: integer}, total: {type: integer}}
              outputs: {type: object, description: "The coverage of each, as in the JSON export"}
              counts: {type: object}
              notes: {type: array, items: {type: string}}
              errors: {type: array, items: {type: string}}
              errors_cut: {type: boolean}
    Speakers:
      description: In order
      content:
        application/json:
          schema:
            type: object
            required: [result, confirmed, speakers]
            properties:
              result: {type: string}
              confirmed: {type: boolean}
              speakers:
                type: array
                items:
                  type: object
                  required: [number, label, talk_ns]
                  properties:
                    number: {type: integer}
                    label: {type: string}
                    name: {type: string}
                    talk_ns: {type: integer}
                    turns: {type: integer}
                    words: {type: integer}
                    words_per_minute: {type: integer}
                    pitch_hz: {type: integer}
                    vector: {type: string}
                    line: {$ref: "#/components/schemas/Line"}
                    suggestion: {type: object, properties: {name: {type: string}, score: {type: number}}}
    Hits:
      description: Best first
      content:
        application/json:
          schema:
            type: object
            required: [hits, more, notes]
            properties:
              more: {type: boolean, description: Whether a higher offset finds more}
              notes: {type: array, items: {type: string}}
              hits:
                type: array
                items:
                  type: object
                  required: [id, name, start_ns, end_ns, text, highlights, score, vector]
                  properties:
                    id: {type: string}
                    name: {type: string}
                    start_ns: {type: integer}
                    end_ns: {type: integer}
                    start_byte: {type: integer}
                    end_byte: {type: integer}
                    text: {type: string}
                    highlights:
                      type: array
                      description: In UTF-16 units of the text
                      items: {type: object, properties: {start: {type: integer}, end: {type: integer}}}
                    score: {type: number}
                    vector: {type: string}
                    thumbnail_ns: {type: integer, description: The time to ask for its thumbnail}
                    details: {type: object}

  schemas:
    State: {enum: [queued, running, failed, completed, confirmed, discarded]}
    Order:
      type: object
      properties:
        name: {type: string, description: "A file name, perhaps below folders"}
        with: {type: array, items: {type: string}, description: Built-in outputs to add}
        only: {type: array, items: {type: string}}
        audio_track: {type: integer, minimum: 1}
        replace: {type: boolean, description: Even though the name holds another file}
    Line:
      type: object
      required: [start_ns, end_ns, text]
      properties:
        start_ns: {type: integer}
        end_ns: {type: integer}
        text: {type: string}
        speaker: {type: integer, description: Counted from 1}
    Insight:
      type: object
      required: [kind]
      properties:
        kind: {type: string}
        value: {type: object, description: docs/insights.md describes each}
        absent: {type: string}
