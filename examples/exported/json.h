/* Enough JSON for a manifest. A value is a pointer to its first character, and an absent one is NULL. */
#include <ctype.h>
#include <string.h>

typedef const char *Json;

static Json json_skip(Json at) {
    while (isspace((unsigned char)*at) || *at == ',' || *at == ':') at++;
    return *at && *at != ']' && *at != '}' ? at : NULL;
}

static Json json_end(Json at) {
    int depth = 0;
    if (!strchr("\"[{", *at)) return at + strcspn(at, ",]}");
    do {
        if (*at == '"')
            for (at++; *at && *at != '"'; at++) at += *at == '\\' && at[1];
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    } while (*at && *++at && depth);
    return at;
}

/* The items of a list. Those of an object are its keys and values in turn. */
static Json json_first(Json parent) { return parent ? json_skip(parent + 1) : NULL; }
static Json json_next(Json item) { return item ? json_skip(json_end(item)) : NULL; }

static int json_is(Json string, const char *text) {
    size_t length = strlen(text);
    return string && *string == '"' && !strncmp(string + 1, text, length) && string[length + 1] == '"';
}

static Json json_get(Json object, const char *key) {
    for (Json item = json_first(object); item; item = json_next(json_next(item)))
        if (json_is(item, key)) return json_next(item);
    return NULL;
}
