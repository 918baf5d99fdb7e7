# Save as .github/workflows/rolecall.yml on your default branch.
# It needs the secret ANTHROPIC_API_KEY and the variable ROLECALL_PACKAGE.
name: Rolecall

on:
  issues:
    types: [labeled]

permissions: {}

# With the label in the name, no other label can displace a run that waits its turn.
concurrency:
  group: rolecall-${{ github.event.issue.number }}-${{ github.event.label.name }}

defaults:
  run:
    shell: bash

env:
  ISSUE: ${{ github.event.issue.number }}

jobs:
  # The agent's job. It can read the repository and its issues, and write nothing.
  work:
    if: github.event.label.name == 'rolecall:run' && github.event.issue.state == 'open'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      issues: read
    outputs:
      admission: ${{ steps.admit.outcome }}
    steps:
      # Triagers, apps and issue templates can add labels too.
      - name: Check that the labeller has write access
        id: admit
        env:
          TOKEN: ${{ github.token }}
          LABELLER: ${{ github.event.sender.login }}
        run: |
          curl --silent --show-error --fail --globoff --retry 3 --header "Authorization: Bearer $TOKEN" \
            "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/collaborators/$LABELLER/permission" |
            jq --exit-status '.permission == "admin" or .permission == "write"'

      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/setup-node@v7
        with:
          node-version: 26
          package-manager-cache: false

      - name: Install Rolecall, the agent and its sandbox
        id: install
        env:
          PACKAGE: ${{ vars.ROLECALL_PACKAGE }}
        run: |
          npm install --global "${PACKAGE:?Set the repository variable ROLECALL_PACKAGE}" @anthropic-ai/claude-code@2.1.358
          sudo apt-get update
          sudo apt-get install --yes bubblewrap socat
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Run the agent
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          TRACKER_TOKEN: ${{ github.token }}
          MINUTES: 45
          SETTINGS: '{"maxCostUsd": 10}'
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          # With no remote to fetch, the run starts from the commit that the next job checks out.
          git remote remove origin
          settings="${XDG_CONFIG_HOME:-$HOME/.config}/rolecall"
          mkdir -p "$settings" && echo "$SETTINGS" > "$settings/settings.json"
          rolecall tracker add github "$GITHUB_REPOSITORY" --api-url "$GITHUB_API_URL" --token-env TRACKER_TOKEN
          # The transcript holds other people's text, which the runner must not take for its commands.
          echo "::stop-commands::$(node --print 'crypto.randomUUID()')"
          timeout --foreground "${MINUTES}m" rolecall run "$ISSUE" --trust --permissions sandboxed

      - name: Pack the result and the commits
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          out="$RUNNER_TEMP/rolecall"
          mkdir -p "$out"
          run=$(rolecall runs list --json | jq --raw-output '.[0].runId // empty')
          [ -n "$run" ] || exit 0
          rolecall runs show "$run" --json | jq '{status, outcome, report, worktree}' > "$out/run.json"
          worktree=$(jq --raw-output '.worktree // empty' "$out/run.json")
          [ -n "$worktree" ] || exit 0
          cd "$worktree"
          git add --all
          git diff --cached --quiet || git -c core.hooksPath=/dev/null commit --quiet --message "Work on #$ISSUE"
          git diff --quiet "$GITHUB_SHA" HEAD -- || git bundle create --quiet "$out/work.bundle" "$GITHUB_SHA..HEAD"

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        with:
          name: rolecall
          path: ${{ runner.temp }}/rolecall
          retention-days: 7
          overwrite: true

  # The only job that can write. What `work` hands over is data here: it is never checked out or run.
  deliver:
    needs: work
    if: always() && needs.work.result != 'skipped'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
      issues: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        if: needs.work.result == 'success'

      - uses: actions/download-artifact@v8
        if: needs.work.outputs.admission == 'success'
        # A job that ended early left none.
        continue-on-error: true
        with:
          name: rolecall
          path: ${{ runner.temp }}/rolecall

      - name: Open the pull request, and tell the issue
        if: always()
        env:
          TOKEN: ${{ github.token }}
          TITLE: ${{ github.event.issue.title }}
          BASE: ${{ github.event.repository.default_branch }}
          ADMISSION: ${{ needs.work.outputs.admission }}
          RESULT: ${{ needs.work.result }}
        run: |
          in="$RUNNER_TEMP/rolecall"
          log="[Log]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID)"
          api() {
            curl --silent --show-error --fail-with-body --header "Authorization: Bearer $TOKEN" \
              --request "$1" "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/$2" "${@:3}"
          }
          # As a code block, the agent's words mention nobody, close no issue and load no image.
          quoted() {
            jq --raw-output "$1"' | strings | .[:10000] | splits("[\r\n]")
              | "    " + (scan(".{1,100}(?: |$)|.{100}") // "")' "$in/run.json" 2> /dev/null || true
          }
          finish() {
            api DELETE "issues/$ISSUE/labels/rolecall:run" > /dev/null || true
            jq --null-input --arg body "$(printf '%s\n\n' "${@:2}" "$log")" '{$body}' | api POST "issues/$ISSUE/comments" --json @- > /dev/null
            exit "$1"
          }

          [ "$ADMISSION" != failure ] ||
            finish 1 'Rolecall did not start: it could not confirm that whoever added the label has write access.'
          [ "$RESULT" != cancelled ] || finish 1 'The job was cancelled or timed out, and nothing was pushed.'
          [ "$RESULT" = success ] ||
            finish 1 'The run did not succeed, and nothing was pushed. Add the label again to retry.' "$(
              quoted 'if .status == "stopped" then "It ran out of time." else .outcome.message, .outcome.fix end, "\n", .report'
            )"
          [ -f "$in/run.json" ] || finish 1 'The result did not reach the job that pushes. Run that job again.'
          [ -f "$in/work.bundle" ] || finish 0 'The agent changed nothing. Its report:' "$(quoted .report)"

          if ! commit=$(git bundle unbundle "$in/work.bundle" | cut -d ' ' -f 1) ||
            ! git merge-base --is-ancestor "$GITHUB_SHA" "$commit"; then
            finish 1 "The run’s work does not build on \`$BASE\`, and nothing was pushed."
          fi
          [ -z "$(git rev-list --full-history "$GITHUB_SHA..$commit" -- .github/workflows)" ] ||
            finish 1 'The agent changed a workflow, which this job may not push. The commits are in the artifact.'
          branch="rolecall/$ISSUE-${commit:0:7}"
          git push origin "$commit:refs/heads/$branch" || finish 1 "The push of \`$branch\` was refused."

          body="Closes #$ISSUE"$'\n\n'"The agent’s report ($log):"$'\n\n'"$(quoted .report)"
          reply=$(jq --null-input --arg title "$TITLE" --arg head "$branch" --arg base "$BASE" --arg body "$body" \
            '{$title, $head, $base, $body}' | api POST pulls --json @-) ||
            finish 1 "\`$branch\` is pushed, but GitHub opened no pull request: $(jq --raw-output '.errors[0].message // .message' <<< "$reply")"
          finish 0 "Rolecall opened #$(jq .number <<< "$reply")."
