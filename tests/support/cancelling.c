#include "support/cancelling.h"

/* Parts of a job scale their fractions, which rounds them. */
#define ROUNDING 1e-9

typedef struct {
  GCancellable *cancellable;
  guint reports_left;
  double fraction;
} Countdown;

static void
count_down (double fraction, gpointer data)
{
  Countdown *countdown = data;

  g_assert_cmpfloat (fraction + ROUNDING, >=, countdown->fraction);
  countdown->fraction = fraction;
  if (countdown->reports_left-- == 0)
    g_cancellable_cancel (countdown->cancellable);
}

guint
test_cancel_at_every_step (TestWork work, gconstpointer input)
{
  for (guint step = 0;; step++) {
    g_autoptr (GCancellable) cancellable = g_cancellable_new ();
    g_autoptr (GError) error = NULL;
    Countdown countdown = { cancellable, step };

    if (work (input, &(SvlProgress){ cancellable, count_down, &countdown }, &error)) {
      g_assert_cmpfloat (countdown.fraction, ==, 1);
      return step;
    }
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  }
}
