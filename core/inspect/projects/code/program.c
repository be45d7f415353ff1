#include "inspect/projects/code/parser.h"

#define MAX_SEARCH_STEPS 20000

static void
free_class (gpointer data)
{
  SvlClass *class = data;

  g_hash_table_unref (class->by_name);
  g_ptr_array_unref (class->members);
}

static void
free_script (gpointer data)
{
  SvlScript *script = data;

  g_ptr_array_unref (script->preloads);
  g_ptr_array_unref (script->loads);
  g_hash_table_unref (script->mentions);
}

SvlProgram *
svl_program_new (void)
{
  SvlProgram *program = g_new0 (SvlProgram, 1);

  program->names = svl_names_new ();
  program->classes = g_ptr_array_new_with_free_func (free_class);
  program->scripts = g_ptr_array_new_with_free_func (free_script);
  program->classes_by_name =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  program->fields = g_hash_table_new (NULL, NULL);
  program->assigned = g_hash_table_new (NULL, NULL);
  program->counted = g_hash_table_new (NULL, NULL);
  program->lowered = g_hash_table_new (NULL, NULL);
  program->heirs = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  program->extensions = g_hash_table_new (NULL, NULL);
  program->starters = g_ptr_array_new ();
  return program;
}

void
svl_program_free (SvlProgram *program)
{
  g_ptr_array_unref (program->starters);
  g_hash_table_unref (program->extensions);
  g_hash_table_unref (program->heirs);
  g_hash_table_unref (program->lowered);
  g_hash_table_unref (program->counted);
  g_hash_table_unref (program->assigned);
  g_hash_table_unref (program->fields);
  g_hash_table_unref (program->classes_by_name);
  g_ptr_array_unref (program->scripts);
  g_ptr_array_unref (program->classes);
  svl_names_free (program->names);
  svl_arena_clear (&program->arena);
  g_free (program);
}

static void
list_dependencies (SvlScript *script, const SvlCodeToken *token)
{
  for (; token->kind != SVL_CODE_END; token++) {
    if (token->kind != SVL_CODE_NAME)
      continue;

    if (g_ascii_isupper (*token->text)) {
      g_hash_table_add (script->mentions, (char *) token->text);
    } else if (token[1].kind == SVL_CODE_STRING && g_str_equal (token->text, "extends")) {
      g_ptr_array_add (script->preloads, (char *) token[1].text);
    } else if (*token[1].text == '(' && token[2].kind == SVL_CODE_STRING &&
               (*token[3].text == ')' || *token[3].text == ',')) {
      if (g_str_equal (token->text, "preload"))
        g_ptr_array_add (script->preloads, (char *) token[2].text);
      else if (g_str_equal (token->text, "load"))
        g_ptr_array_add (script->loads, (char *) token[2].text);
    }
  }
}

SvlScript *
svl_program_read (SvlProgram *program,
                  SvlProjectFile *file,
                  SvlLanguage language,
                  SvlText code,
                  guint first_line)
{
  g_autoptr (GArray) tokens = svl_code_tokenize (code, language, first_line, program->names);
  SvlScript *script = svl_arena_new (&program->arena, SvlScript);
  SvlCodeParser parser = { program, file, language, (SvlCodeToken *) tokens->data };

  script->preloads = g_ptr_array_new ();
  script->loads = g_ptr_array_new ();
  script->mentions = g_hash_table_new (NULL, NULL);
  g_ptr_array_add (program->scripts, script);

  if (language == SVL_LANGUAGE_GDSCRIPT) {
    list_dependencies (script, parser.token);
    script->main = svl_parse_gdscript (&parser);
  } else {
    script->main = svl_parse_csharp (&parser);
  }
  return script;
}

void
svl_parser_name_class (SvlCodeParser *parser, SvlClass *class, const char *name)
{
  GPtrArray *namesakes = g_hash_table_lookup (parser->program->classes_by_name, name);

  if (!namesakes) {
    namesakes = g_ptr_array_new ();
    g_hash_table_insert (parser->program->classes_by_name, (char *) name, namesakes);
  }
  g_ptr_array_add (namesakes, class);
  class->name = name;
}

SvlClass *
svl_parser_add_class (SvlCodeParser *parser, const char *name)
{
  SvlClass *class = svl_arena_new (&parser->program->arena, SvlClass);

  class->outer = parser->class;
  class->file = parser->file;
  class->by_name = g_hash_table_new (NULL, NULL);
  class->members = g_ptr_array_new ();
  g_ptr_array_add (parser->program->classes, class);
  if (name)
    svl_parser_name_class (parser, class, name);
  return class;
}

SvlCodeMember *
svl_parser_add_member (SvlCodeParser *parser, SvlCodeMemberKind kind, const char *name)
{
  SvlCodeMember *member = svl_arena_new (&parser->program->arena, SvlCodeMember);

  *member = (SvlCodeMember){ kind, .name = name, .owner = parser->class, .file = parser->file };
  if (name && parser->class) {
    member->overload = g_hash_table_lookup (parser->class->by_name, name);
    g_hash_table_insert (parser->class->by_name, (char *) name, member);
    g_ptr_array_add (parser->class->members, member);
    if (kind == SVL_CODE_FIELD)
      g_hash_table_add (parser->program->fields, (char *) name);
  }
  return member;
}

SvlClass *
svl_program_find_class (const SvlProgram *program, const SvlClass *scope, const char *name)
{
  GPtrArray *namesakes = name ? g_hash_table_lookup (program->classes_by_name, name) : NULL;
  SvlClass *best = NULL;

  for (guint i = 0; namesakes && i < namesakes->len; i++) {
    SvlClass *class = namesakes->pdata[i];

    if (scope && class->file == scope->file)
      return class;
    if (!best || (best->outer && (!class->outer || class->outer == scope)))
      best = class;
  }
  return best;
}

gboolean
svl_class_is_a (const SvlClass *class, const SvlClass *base)
{
  while (class && class != base)
    class = class->base;
  return class != NULL;
}

gboolean
svl_class_is_component (const SvlClass *class)
{
  while (class->base)
    class = class->base;
  return class->base_name && !(class->base_name[0] == 'I' && g_ascii_isupper (class->base_name[1]));
}

void
svl_class_set_base (SvlClass *class, SvlClass *base)
{
  if (!svl_class_is_a (base, class))
    class->base = base;
}

void
svl_program_link (SvlProgram *program, guint first)
{
  for (guint i = first; i < program->classes->len; i++) {
    SvlClass *class = program->classes->pdata[i];

    if (class->base_name)
      svl_class_set_base (class, svl_program_find_class (program, class, class->base_name));
  }
}

SvlCodeMember *
svl_class_find_member (const SvlClass *class, const char *name)
{
  SvlCodeMember *member = NULL;

  for (; class && !member; class = class->base)
    member = g_hash_table_lookup (class->by_name, name);
  return member;
}

gboolean
svl_expr_search (const SvlExpr *expr, SvlExprTest test, gpointer data)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  g_ptr_array_add (pending, (gpointer) expr);
  for (guint steps = 0; pending->len > 0 && steps < MAX_SEARCH_STEPS; steps++) {
    for (expr = g_ptr_array_steal_index (pending, pending->len - 1); expr; expr = expr->next) {
      SvlExpr *parts[] = { expr->a, expr->b,
                           expr->kind == SVL_EXPR_LAMBDA ? expr->lambda->body : expr->c };

      if (test (expr, data))
        return TRUE;
      for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
        if (parts[i])
          g_ptr_array_add (pending, parts[i]);
    }
  }
  return FALSE;
}

const char *
svl_expr_get_name (const SvlExpr *expr)
{
  while (expr && (expr->kind == SVL_EXPR_INDEX || expr->kind == SVL_EXPR_CALL))
    expr = expr->a;
  return expr && (expr->kind == SVL_EXPR_NAME || expr->kind == SVL_EXPR_MEMBER) ? expr->name : NULL;
}
