/* The declarations of C#. Namespaces are left out of account. */

#include "inspect/projects/code/parser.h"

#define SIGNAL_SUFFIX "EventHandler"

typedef struct {
  gboolean is_static;
  gboolean is_override;
  gboolean is_partial;
  gboolean is_delegate;
  gboolean is_exposed;
  gboolean is_starter;
} Modifiers;

static void parse_members (SvlCodeParser *parser, SvlClass **main);

static Modifiers
parse_modifiers (SvlCodeParser *parser)
{
  Modifiers modifiers = { 0 };

  while (svl_parser_sees_any (parser, SVL_WORDS ("[", "public", "private", "protected", "internal",
                                                 "static", "const", "readonly", "partial", "sealed",
                                                 "abstract", "virtual", "override", "async", "new",
                                                 "event", "extern", "unsafe", "volatile",
                                                 "delegate", "implicit", "explicit", "required"))) {
    modifiers.is_static |= svl_parser_sees (parser, "static") || svl_parser_sees (parser, "const");
    modifiers.is_override |= svl_parser_sees (parser, "override");
    modifiers.is_partial |= svl_parser_sees (parser, "partial");
    modifiers.is_delegate |= svl_parser_sees (parser, "delegate");
    if (svl_parser_sees (parser, "[") && parser->token[1].kind == SVL_CODE_NAME) {
      modifiers.is_exposed |= g_str_has_prefix (parser->token[1].text, "Yarn");
      modifiers.is_starter |= g_str_has_prefix (parser->token[1].text, "RuntimeInitialize");
    }
    svl_parser_skip (parser);
  }
  return modifiers;
}

static void
skip_to_body (SvlCodeParser *parser)
{
  while (!svl_parser_is_done (parser) &&
         !svl_parser_sees_any (parser, SVL_WORDS ("{", "}", ";", "=>")))
    svl_parser_skip (parser);
}

static void
parse_body (SvlCodeParser *parser, SvlCodeMember *method)
{
  skip_to_body (parser);
  if (svl_parser_accept (parser, "=>") || svl_parser_sees (parser, "{"))
    method->body = svl_parse_csharp_body (parser);
}

static gboolean
is_called_like_file (const SvlClass *class)
{
  const char *slash = strrchr (class->file->id, '/');
  const char *name = slash ? slash + 1 : class->file->id;

  return g_str_has_prefix (name, class->name) && name[strlen (class->name)] == '.';
}

static void
parse_bases (SvlCodeParser *parser, SvlClass *class)
{
  do {
    const char *name;
    GPtrArray *heirs;

    do
      name = svl_parser_take_name (parser);
    while (svl_parser_accept (parser, "."));
    if (svl_parser_sees (parser, "<"))
      svl_parse_type_arguments (parser);

    class->base_name = class->base_name ? class->base_name : name;
    if (!(heirs = g_hash_table_lookup (parser->program->heirs, name))) {
      heirs = g_ptr_array_new ();
      g_hash_table_insert (parser->program->heirs, (char *) name, heirs);
    }
    g_ptr_array_add (heirs, class);
  } while (svl_parser_accept (parser, ","));
}

static void
parse_class (SvlCodeParser *parser, Modifiers modifiers, SvlClass **main)
{
  const char *name = svl_parser_take_name (parser);
  SvlClass *outer = parser->class;
  SvlClass *class = modifiers.is_partial ? svl_program_find_class (parser->program, outer, name)
                                         : NULL;

  if (!name)
    return;
  class = class ? class : svl_parser_add_class (parser, name);
  if (!outer && (!*main || is_called_like_file (class)))
    *main = class;

  if (svl_parser_sees (parser, "<"))
    svl_parse_type_arguments (parser);
  if (svl_parser_accept (parser, ":"))
    parse_bases (parser, class);

  skip_to_body (parser);
  parser->class = class;
  if (svl_parser_accept (parser, "{"))
    parse_members (parser, main);
  parser->class = outer;
}

static void
parse_accessors (SvlCodeParser *parser, SvlCodeMember *field)
{
  while (!svl_parser_is_done (parser) && !svl_parser_accept (parser, "}")) {
    const SvlCodeToken *word = parser->token;
    SvlCodeMember *accessor;

    svl_parser_skip (parser);
    if (!svl_parser_sees (parser, "{") && !svl_parser_sees (parser, "=>"))
      continue;

    accessor = svl_parser_add_member (parser, SVL_CODE_METHOD, NULL);
    accessor->is_static = field->is_static;
    parse_body (parser, accessor);
    if (svl_code_token_is (word, "get")) {
      field->getter = accessor;
    } else if (!svl_code_token_is (word, "remove")) {
      field->setter = accessor;
      accessor->parameters = svl_parser_make_named (
        parser, SVL_EXPR_DECLARE, svl_names_add (parser->program->names, svl_text ("value")));
    }
  }
}

static void
parse_fields (SvlCodeParser *parser, Modifiers modifiers, const char *type, const char *name)
{
  do {
    SvlCodeMember *field = svl_parser_add_member (parser, SVL_CODE_FIELD, name);

    field->is_static = modifiers.is_static;
    field->type = type;
    if (svl_parser_sees (parser, "=>")) {
      field->getter = svl_parser_add_member (parser, SVL_CODE_METHOD, NULL);
      parse_body (parser, field->getter);
    } else if (svl_parser_accept (parser, "{")) {
      parse_accessors (parser, field);
    }
    if (svl_parser_accept (parser, "="))
      field->body = svl_parse_expression (parser);
  } while (svl_parser_accept (parser, ",") && (name = svl_parser_take_name (parser)));
}

/* Godot makes the signal Died of a delegate DiedEventHandler. */
static void
declare_signal (SvlCodeParser *parser, const char *name)
{
  SvlText signal = { name, strlen (name) - strlen (SIGNAL_SUFFIX) };

  svl_parser_add_member (parser, SVL_CODE_FIELD, svl_names_add (parser->program->names, signal));
}

static void
parse_field_or_method (SvlCodeParser *parser, Modifiers modifiers)
{
  const char *type, *name;
  SvlCodeMember *method;

  if (svl_parser_sees (parser, "("))
    svl_parser_skip (parser);
  type = svl_parse_type (parser);
  svl_parser_accept (parser, "?");
  do
    name = svl_parser_take_name (parser);
  while (name && svl_parser_accept (parser, "."));
  if (svl_parser_sees (parser, "<"))
    svl_parse_type_arguments (parser);

  if (name && !svl_parser_sees (parser, "(")) {
    parse_fields (parser, modifiers, type, name);
  } else if (modifiers.is_delegate) {
    if (name && g_str_has_suffix (name, SIGNAL_SUFFIX))
      declare_signal (parser, name);
    skip_to_body (parser);
  } else if (type) {
    /* A constructor has no type, and is called like its class. */
    method = svl_parser_add_member (parser, SVL_CODE_METHOD, name ? name : type);
    method->is_static = modifiers.is_static;
    method->is_override = modifiers.is_override;
    method->is_exposed = modifiers.is_exposed;
    method->is_starter = modifiers.is_starter;
    if (method->is_starter)
      g_ptr_array_add (parser->program->starters, parser->class);
    if (svl_parser_sees (parser, "(") && svl_code_token_is (parser->token + 1, "this"))
      g_hash_table_insert (parser->program->extensions, (char *) method->name, method);
    method->parameters = svl_parse_parameters (parser);
    parse_body (parser, method);
  }
}

static void
parse_member (SvlCodeParser *parser, SvlClass **main)
{
  Modifiers modifiers = parse_modifiers (parser);

  if (svl_parser_accept (parser, "namespace")) {
    skip_to_body (parser);
    if (svl_parser_accept (parser, "{"))
      parse_members (parser, main);
  } else if (svl_parser_accept (parser, "enum")) {
    const char *name = svl_parser_take_name (parser);

    skip_to_body (parser);
    svl_parse_enum (parser, name);
  } else if (svl_parser_sees_any (parser, SVL_WORDS ("class", "struct", "record"))) {
    svl_parser_take (parser);
    parse_class (parser, modifiers, main);
  } else if (!parser->class || svl_parser_sees (parser, "interface")) {
    skip_to_body (parser);
  } else {
    parse_field_or_method (parser, modifiers);
  }
}

/* Up to and with the closing brace. */
static void
parse_members (SvlCodeParser *parser, SvlClass **main)
{
  parser->depth++;
  while (!svl_parser_is_done (parser) && !svl_parser_accept (parser, "}")) {
    const SvlCodeToken *start = parser->token;

    if (parser->depth < SVL_MAX_CODE_DEPTH)
      parse_member (parser, main);
    if (parser->token == start)
      svl_parser_skip (parser);
  }
  parser->depth--;
}

SvlClass *
svl_parse_csharp (SvlCodeParser *parser)
{
  SvlClass *main = NULL;

  while (!svl_parser_is_done (parser))
    parse_members (parser, &main);
  return main;
}
