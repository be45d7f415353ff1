#include "travel/step-pane.h"

#include <glib/gi18n.h>

#include "inspect/travel/explain.h"
#include "travel/plan-job.h"
#include "widgets/bindings.h"

/* The rest of a long list is in the tables. */
#define MOST_QUEUED_SHOWN 6
#define MOST_SENTENCES_SHOWN 4

struct _SvlStepPane {
  SvlScenesPane parent_instance;

  GtkLabel *heading;
  GtkBox *story;
  GtkGrid *queue;
  GtkLabel *queue_note;
  GtkWidget *unity_note;
  GtkWidget *advice;
  GtkLabel *advice_text;
  guint better_policy;
};

G_DEFINE_FINAL_TYPE (SvlStepPane, svl_step_pane, SVL_TYPE_SCENES_PANE)

static GtkWidget *
create_label (const char *text, const char *style, gboolean wraps)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", wraps,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  if (style)
    gtk_widget_add_css_class (label, style);
  return label;
}

static void
show_story (SvlStepPane *self)
{
  static const char *const styles[] = { "svl-good", "svl-wait", "svl-plain", "svl-bad" };
  const SvlTravelStep *step =
    svl_run_get_last_step (svl_scenes_pane_get_run (self), svl_scenes_pane_get_moment (self));
  g_autoptr (GArray) sentences = NULL;

  while (gtk_widget_get_first_child (GTK_WIDGET (self->story)))
    gtk_box_remove (self->story, gtk_widget_get_first_child (GTK_WIDGET (self->story)));

  if (!step) {
    gtk_box_append (self->story,
                    create_label (_ ("Press Play, or click a scene on the map to travel there."),
                                  "svl-plain", TRUE));
    return;
  }

  sentences = svl_describe_step (svl_scenes_pane_get_run (self), step);
  for (guint i = 0; i < MIN (sentences->len, MOST_SENTENCES_SHOWN); i++) {
    const SvlSentence *sentence = &g_array_index (sentences, SvlSentence, i);

    gtk_box_append (self->story, create_label (sentence->text, styles[sentence->tone], TRUE));
  }
  if (sentences->len > MOST_SENTENCES_SHOWN)
    gtk_box_append (self->story, create_label (_ ("The Steps table names every evicted scene."),
                                               "svl-plain", TRUE));
}

static void
add_queued (SvlStepPane *self, int row, const SvlStanding *standing)
{
  const SvlRun *run = svl_scenes_pane_get_run (self);
  const char *id = run->labels[standing->scene];
  g_autofree char *why = svl_describe_standing (standing, run->options.policy);
  g_autofree char *size =
    g_format_size (svl_scenes_pane_get_moment (self)->freed_bytes[standing->scene]);
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>  <small>%s</small>", id, why);
  GtkWidget *name = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                  PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *freed = create_label (size, "svl-figure-detail", FALSE);

  gtk_label_set_markup (GTK_LABEL (name), markup);
  gtk_widget_set_tooltip_markup (name, markup);
  gtk_widget_add_css_class (name, row == 0 ? "svl-wait" : "svl-plain");
  gtk_widget_set_halign (freed, GTK_ALIGN_END);
  gtk_grid_attach (self->queue, name, 0, row, 1, 1);
  gtk_grid_attach (self->queue, freed, 1, row, 1, 1);
}

static void
show_queue (SvlStepPane *self)
{
  const GArray *queue = svl_scenes_pane_get_moment (self)->queue;
  guint n_shown = MIN (queue->len, MOST_QUEUED_SHOWN);
  guint n_more = queue->len - n_shown;
  g_autofree char *more = g_strdup_printf (
    ngettext ("%u more is in the Weights table.", "%u more are in the Weights table.", n_more),
    n_more);

  while (gtk_grid_get_child_at (self->queue, 0, 0))
    gtk_grid_remove_row (self->queue, 0);
  for (guint i = 0; i < n_shown; i++)
    add_queued (self, (int) i, &g_array_index (queue, SvlStanding, i));

  if (n_shown == 0)
    gtk_label_set_text (self->queue_note, _ ("No scene is cached."));
  else
    gtk_label_set_text (self->queue_note, n_more > 0 ? more : "");
}

static void
on_planned (gpointer pane, GArray *taken)
{
  SvlStepPane *self = pane;
  g_autoptr (GArray) rows = taken;
  const SvlPlanRow *row = rows ? &g_array_index (rows, SvlPlanRow, 0) : NULL;
  g_autofree char *advice =
    row ? svl_plan_row_dup_advice (row, svl_scenes_pane_get_run (self)->options.policy) : NULL;

  gtk_label_set_text (self->advice_text, advice ? advice : "");
  if (advice)
    self->better_policy = row->best;
}

static void
on_advice_taken (SvlStepPane *self)
{
  SvlJourney *journey = svl_scenes_pane_get_journey (self);
  SvlTravelOptions options = *svl_journey_get_options (journey);

  options.policy = self->better_policy;
  svl_journey_set_options (journey, &options);
}

static gboolean
is_from_unity (const SvlWorld *world)
{
  for (guint i = 0; i < world->scenes->len; i++)
    if (g_str_has_suffix (svl_world_get_scene (world, i)->id, ".unity"))
      return TRUE;
  return FALSE;
}

static void
svl_step_pane_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlStepPane *self = SVL_STEP_PANE (pane);
  guint position = svl_scenes_pane_get_moment (self)->n_steps;
  g_autofree char *heading = NULL;

  if (change & SVL_JOURNEY_OUTCOME) {
    svl_scenes_pane_plan (self, FALSE, on_planned);
    gtk_widget_set_visible (self->unity_note,
                            is_from_unity (svl_scenes_pane_get_run (self)->world));
  }
  if (!(change & SVL_JOURNEY_MOMENT))
    return;

  heading =
    g_strdup_printf (_ ("Step %'u of %'u"), position, svl_scenes_pane_get_run (self)->steps->len);
  gtk_label_set_text (self->heading, position > 0 ? heading : _ ("Before the First Step"));
  show_story (self);
  show_queue (self);
}

static void
svl_step_pane_class_init (SvlStepPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  SVL_SCENES_PANE_CLASS (klass)->update = svl_step_pane_update;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/travel/step-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlStepPane, heading);
  gtk_widget_class_bind_template_child (widget_class, SvlStepPane, story);
  gtk_widget_class_bind_template_child (widget_class, SvlStepPane, queue);
  gtk_widget_class_bind_template_child (widget_class, SvlStepPane, queue_note);
  gtk_widget_class_bind_template_child (widget_class, SvlStepPane, advice);
  gtk_widget_class_bind_template_child (widget_class, SvlStepPane, unity_note);
  gtk_widget_class_bind_template_child (widget_class, SvlStepPane, advice_text);
  gtk_widget_class_bind_template_callback (widget_class, on_advice_taken);
}

static void
svl_step_pane_init (SvlStepPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  svl_show_while_text (self->queue_note, self->queue_note);
  svl_show_while_text (self->advice, self->advice_text);
}
