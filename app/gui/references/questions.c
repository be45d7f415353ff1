#include "references/questions.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/references/corrections.h"
#include "references/mending.h"
#include "references/rule-actions.h"
#include "shell/requests.h"
#include "widgets/dialogs.h"

#define QUESTION_KEY "svl-question"
#define MAX_TARGETS 10000
#define MAX_CHOICE_CHARACTERS 60

typedef struct _Question Question;

/* It belongs to its form, which is a widget of the dialog. */
struct _Question {
  SvlReferenceTracker *tracker;
  SvlReferences *references;
  void (*act) (const Question *question, guint32 chosen);

  GtkBox *form;
  GtkEditable *entry;
  GtkDropDown *choices;
  GtkStringList *titles;
  GArray *values; /* Of guint32, one for each choice. */

  guint32 kind;
  GStrv label_fields;
  const SvlField *field;
  GArray *nodes;
};

static void
free_question (gpointer data)
{
  Question *question = data;

  svl_free_on_worker (question->references, (GDestroyNotify) svl_references_unref);
  g_array_unref (question->values);
  g_strfreev (question->label_fields);
  g_clear_pointer (&question->nodes, g_array_unref);
  g_free (question);
}

static Question *
question_new (SvlReferenceTracker *tracker, void (*act) (const Question *question, guint32 chosen))
{
  Question *question = g_new (Question, 1);

  *question = (Question){
    .tracker = tracker,
    .references = svl_references_ref (svl_reference_tracker_get_references (tracker)),
    .act = act,
    .form = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6)),
    .titles = gtk_string_list_new (NULL),
    .values = g_array_new (FALSE, FALSE, sizeof (guint32)),
  };
  g_object_set_data_full (G_OBJECT (question->form), QUESTION_KEY, question, free_question);
  return question;
}

static void
add_choice (Question *question, const char *title, guint32 value)
{
  gtk_string_list_take (question->titles,
                        svl_text_dup_preview (svl_text (title), MAX_CHOICE_CHARACTERS));
  g_array_append_val (question->values, value);
}

static void
add_row (Question *question, const char *title, GtkWidget *widget)
{
  gtk_box_append (question->form,
                  g_object_new (GTK_TYPE_LABEL, "label", title, "use-underline", TRUE,
                                "mnemonic-widget", widget, "xalign", 0.0F, NULL));
  gtk_box_append (question->form, widget);
}

static void
on_answered (gpointer form, const char *answer)
{
  const Question *question = g_object_get_data (form, QUESTION_KEY);
  guint position = gtk_drop_down_get_selected (question->choices);

  if (!g_str_equal (answer, "apply") || position >= question->values->len)
    return;

  if (question->references == svl_reference_tracker_get_references (question->tracker))
    question->act (question, g_array_index (question->values, guint32, position));
  else
    svl_request_toast (svl_reference_tracker_get_session (question->tracker),
                       _ ("The save changed meanwhile, so nothing was done"));
}

/* Ends the form with the choices, under @title. */
static void
ask (Question *question,
     GtkWidget *parent,
     const char *heading,
     const char *body,
     const char *title)
{
  const SvlAnswer answers[] = { { "apply", _ ("_Apply"), SVL_ANSWER_SUGGESTED }, { NULL } };

  question->choices = GTK_DROP_DOWN (
    gtk_drop_down_new (G_LIST_MODEL (question->titles),
                       gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string")));
  gtk_drop_down_set_enable_search (question->choices, TRUE);
  add_row (question, title, GTK_WIDGET (question->choices));
  svl_ask (parent, heading, body, GTK_WIDGET (question->form), answers, on_answered,
           question->form);
}

static void
describe_kind (const Question *question, guint32 chosen)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (question->entry)));
  const char *old = svl_references_get_kinds (question->references, NULL)[question->kind].name;
  gboolean is_renamed = *name && !g_str_equal (name, old);

  if (is_renamed || chosen != SVL_NO_INDEX)
    svl_rule_actions_describe (question->tracker, question->kind, is_renamed ? name : NULL,
                               chosen != SVL_NO_INDEX ? question->label_fields[chosen] : NULL);
}

void
svl_ask_about_kind (SvlReferenceTracker *tracker, GtkWidget *parent, guint32 kind)
{
  Question *question = question_new (tracker, describe_kind);

  question->kind = kind;
  question->label_fields = svl_references_list_label_fields (question->references, kind);
  question->entry = g_object_new (GTK_TYPE_ENTRY, "text",
                                  svl_references_get_kinds (question->references, NULL)[kind].name,
                                  "activates-default", TRUE, NULL);
  add_row (question, _ ("_Name of the kind"), GTK_WIDGET (question->entry));

  add_choice (question, _ ("As it is now"), SVL_NO_INDEX);
  for (guint32 i = 0; question->label_fields[i]; i++)
    add_choice (question, question->label_fields[i], i);
  ask (question, parent, _ ("Name and Label"), NULL, _ ("_Field that labels each entity"));
}

static void
target_space (const Question *question, guint32 space)
{
  svl_rule_actions_target (question->tracker, question->field, space);
}

static void
add_space (Question *question, guint32 index)
{
  const SvlIdSpace *space = &svl_references_get_spaces (question->references, NULL)[index];
  g_autofree char *count = svl_format_count (space->n_entities);
  g_autofree char *title = g_strdup_printf (
    ngettext ("%s (%s entity)", "%s (%s entities)", space->n_entities), space->name, count);

  add_choice (question, title, index);
}

void
svl_ask_for_space (SvlReferenceTracker *tracker, GtkWidget *parent, const SvlField *field)
{
  Question *question = question_new (tracker, target_space);
  guint32 count;

  question->field = field;
  svl_references_get_spaces (question->references, &count);
  if (field->space != SVL_NO_INDEX)
    add_space (question, field->space);
  for (guint32 i = 0; i < count; i++) {
    if (i != field->space)
      add_space (question, i);
  }
  ask (question, parent, _ ("Choose the Target"),
       _ ("If the right ids are missing here, first mark one of them under Field Holds in Browse."),
       _ ("_Ids that the field refers to"));
}

static void
retarget (const Question *question, guint32 entity)
{
  svl_mend_references (question->tracker, question->nodes,
                       svl_references_get_entities (question->references, NULL)[entity].node);
}

static void
add_target (Question *question, guint32 index)
{
  const SvlEntity *entity = &svl_references_get_entities (question->references, NULL)[index];
  g_autofree char *label = NULL;
  g_autofree char *title = NULL;

  if (entity->space != question->field->space || entity->original != SVL_NO_INDEX)
    return;

  label = svl_references_dup_label (question->references, index);
  title = g_str_has_suffix (label, entity->id) ? g_strdup (label)
                                               : g_strdup_printf ("%s (%s)", label, entity->id);
  add_choice (question, title, index);
}

void
svl_ask_for_target (SvlReferenceTracker *tracker,
                    GtkWidget *parent,
                    const SvlField *field,
                    GArray *nodes,
                    guint32 entity)
{
  Question *question = question_new (tracker, retarget);
  guint32 count;

  question->field = field;
  question->nodes = g_array_ref (nodes);
  svl_references_get_entities (question->references, &count);
  if (entity != SVL_NO_INDEX)
    add_target (question, entity);
  for (guint32 i = 0; i < count && question->values->len < MAX_TARGETS; i++) {
    if (i != entity)
      add_target (question, i);
  }
  ask (question, parent, _ ("Retarget the Dangling References"),
       question->values->len == MAX_TARGETS
         ? _ ("There are too many entities to list. To offer another, put it in the picture first.")
         : NULL,
       _ ("_Entity that they all refer to"));
}
