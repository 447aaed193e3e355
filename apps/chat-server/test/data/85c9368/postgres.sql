--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: answers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.answers (
    run_id text NOT NULL,
    tool_call_id text NOT NULL,
    answer text NOT NULL
);


--
-- Name: conversations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.conversations (
    id text NOT NULL,
    user_name text NOT NULL,
    title text,
    turn_count integer NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL
);


--
-- Name: daily_spend; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.daily_spend (
    user_name text NOT NULL,
    day integer NOT NULL,
    simulated integer NOT NULL,
    cost_usd double precision NOT NULL,
    uncounted_requests integer NOT NULL,
    unpriced_tokens double precision DEFAULT 0 NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    run_id text NOT NULL,
    seq integer NOT NULL,
    type text NOT NULL,
    data text NOT NULL
);


--
-- Name: kysely_migration; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.kysely_migration (
    name character varying(255) NOT NULL,
    "timestamp" character varying(255) NOT NULL
);


--
-- Name: kysely_migration_lock; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.kysely_migration_lock (
    id character varying(255) NOT NULL,
    is_locked integer DEFAULT 0 NOT NULL
);


--
-- Name: messages; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.messages (
    run_id text NOT NULL,
    text text NOT NULL,
    preamble text
);


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    id text NOT NULL,
    conversation_id text NOT NULL,
    user_name text NOT NULL,
    turn integer NOT NULL,
    idempotency_key text,
    status text NOT NULL,
    epoch integer NOT NULL,
    attempts integer NOT NULL,
    allowance_usd double precision NOT NULL,
    cancel_requested integer NOT NULL,
    simulated integer NOT NULL,
    settled_seq integer NOT NULL,
    agents integer NOT NULL,
    cost_usd double precision NOT NULL,
    unpriced_requests integer NOT NULL,
    inexact_requests integer NOT NULL,
    created_at bigint NOT NULL,
    started_at bigint,
    finished_at bigint,
    reply text,
    error text,
    unpriced_tokens double precision DEFAULT 0 NOT NULL,
    allowance_tokens double precision,
    estimated_requests integer DEFAULT 0 NOT NULL,
    parked integer DEFAULT 0 NOT NULL,
    retry_of text,
    approvals text,
    outcome text
);


--
-- Name: search_texts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.search_texts (
    run_id text NOT NULL,
    part text NOT NULL,
    text text NOT NULL
);


--
-- Name: settings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settings (
    name text NOT NULL,
    value text NOT NULL
);


--
-- Data for Name: answers; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.answers VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', '"toolu_sim_48b1286206b03073"', '{"tool_call_id":"toolu_sim_48b1286206b03073","approved":true}');


--
-- Data for Name: conversations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.conversations VALUES ('906d151e-16f5-4be4-ba44-bb8040d24b82', 'ann', '"Plan a trip to Zürich \u0000 😀, and don’t rush"', 3, 1798784989659, 1798784990744);
INSERT INTO public.conversations VALUES ('64c5349b-e51a-49bc-bbc6-28e9452642e6', 'ann', '"files__remove drafts"', 1, 1798784991161, 1798784991166);
INSERT INTO public.conversations VALUES ('8b7d1506-ced4-4cc4-ac19-89b8aa74e68b', 'ann', '"- quick"', 2, 1798784991248, 1798784991264);


--
-- Data for Name: daily_spend; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.daily_spend VALUES ('ann', 20819, 1, 0.011271, 1, 0);


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 1, 'run.started', '{"type":"run.started","seq":1,"time":1798784989702,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","schema_version":1,"source":"engine","model":"claude-sonnet-4-5","prompt":"Plan a trip to Zürich \u0000 😀, and don’t rush\n- Find flights\n- Find a hotel [fail]","simulated":true,"session_id":"906d151e-16f5-4be4-ba44-bb8040d24b82","limits":{"maxDepth":2,"maxAgents":50,"maxConcurrentCalls":8,"maxTurns":40,"maxSeconds":1800,"maxUsd":5,"maxOutputTokens":8192,"maxResultChars":100000,"maxSummaryChars":8000,"maxToolSeconds":300,"maxIdleSeconds":120,"maxRetries":4,"firstRetrySeconds":0.5}}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 2, 'agent.spawned', '{"type":"agent.spawned","seq":2,"time":1798784989703,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","parent_id":null,"depth":0,"agent_type":"main","model":"claude-sonnet-4-5","tool_call_id":null,"goal":"Plan a trip to Zürich \u0000 😀, and don’t rush\n- Find flights\n- Find a hotel [fail]"}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 3, 'request.started', '{"type":"request.started","seq":3,"time":1798784989703,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:1","reserved_usd":0.13230375,"reserved_tokens":10705,"prompt_tokens":509,"idle_seconds":120}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 4, 'request.finished', '{"type":"request.finished","seq":4,"time":1798784989750,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:1","record":{"request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:1","time":1798784989703,"session_id":"906d151e-16f5-4be4-ba44-bb8040d24b82","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":431,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":19},"exact":true,"cost_usd":0.001578},"content":[{"type":"tool_call","tool_call_id":"toolu_sim_23ac44565261d9dc","name":"delegate_task","input":{"tasks":[{"goal":"Find flights"},{"goal":"Find a hotel [fail]"}]}}],"stop_reason":"tool-calls","response_id":"msg_sim_777b70b8b7fe81aa"}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 5, 'tool.called', '{"type":"tool.called","seq":5,"time":1798784989751,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:1","tool_call_id":"toolu_sim_23ac44565261d9dc","name":"delegate_task","input":{"tasks":[{"goal":"Find flights"},{"goal":"Find a hotel [fail]"}]},"kind":"spawn"}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 6, 'agent.spawned', '{"type":"agent.spawned","seq":6,"time":1798784989757,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"agent-1","parent_id":"main","depth":1,"agent_type":"general","model":"claude-sonnet-4-5","tool_call_id":"toolu_sim_23ac44565261d9dc","goal":"Find flights","task_index":0}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 7, 'agent.spawned', '{"type":"agent.spawned","seq":7,"time":1798784989757,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"agent-2","parent_id":"main","depth":1,"agent_type":"general","model":"claude-sonnet-4-5","tool_call_id":"toolu_sim_23ac44565261d9dc","goal":"Find a hotel [fail]","task_index":1}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 8, 'request.started', '{"type":"request.started","seq":8,"time":1798784989758,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"agent-1","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:2","reserved_usd":0.1326975,"reserved_tokens":10810,"prompt_tokens":544,"idle_seconds":120}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 9, 'request.started', '{"type":"request.started","seq":9,"time":1798784989758,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"agent-2","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:3","reserved_usd":0.13272375,"reserved_tokens":10817,"prompt_tokens":547,"idle_seconds":120}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 10, 'request.aborted', '{"type":"request.aborted","seq":10,"time":1798784989769,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"agent-2","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:3","reason":"The simulated model was asked to fail. (HTTP 400)","record":null}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 11, 'agent.finished', '{"type":"agent.finished","seq":11,"time":1798784989770,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"agent-2","status":"failed","summary":"The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)","error":"The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)","code":"provider_error"}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 12, 'text.delta', '{"type":"text.delta","seq":12,"time":1798784989783,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"agent-1","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:2","text":"Simulated result for “Fi"}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 13, 'text.delta', '{"type":"text.delta","seq":13,"time":1798784989783,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"agent-1","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:2","text":"nd flights”."}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 14, 'request.finished', '{"type":"request.finished","seq":14,"time":1798784989784,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"agent-1","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:2","record":{"request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:2","time":1798784989758,"session_id":"906d151e-16f5-4be4-ba44-bb8040d24b82","agent_id":"agent-1","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":461,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":12},"exact":true,"cost_usd":0.001563},"content":[{"type":"text","text":"Simulated result for “Find flights”."}],"stop_reason":"stop","response_id":"msg_sim_b5f3e8ba0b301d69"}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 15, 'agent.finished', '{"type":"agent.finished","seq":15,"time":1798784989784,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"agent-1","status":"completed","summary":"Simulated result for “Find flights”."}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 16, 'tool.finished', '{"type":"tool.finished","seq":16,"time":1798784989784,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","tool_call_id":"toolu_sim_23ac44565261d9dc","output":"{\"results\":[{\"task_index\":0,\"status\":\"completed\",\"summary\":\"Simulated result for “Find flights”.\",\"truncated\":false,\"cost_usd\":0.001563},{\"task_index\":1,\"status\":\"failed\",\"code\":\"provider_error\",\"summary\":\"The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)\",\"truncated\":false,\"cost_usd\":0}]}","is_error":false}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 17, 'request.started', '{"type":"request.started","seq":17,"time":1798784989785,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:4","reserved_usd":0.1274475,"reserved_tokens":9410,"prompt_tokens":610,"idle_seconds":120}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 18, 'text.delta', '{"type":"text.delta","seq":18,"time":1798784989814,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:4","text":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The "}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 19, 'text.delta', '{"type":"text.delta","seq":19,"time":1798784989815,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:4","text":"call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 20, 'request.finished', '{"type":"request.finished","seq":20,"time":1798784989816,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:4","record":{"request_id":"c55efe19-49e6-4955-bb88-49a0891b9a11:4","time":1798784989785,"session_id":"906d151e-16f5-4be4-ba44-bb8040d24b82","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":573,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":51},"exact":true,"cost_usd":0.002484},"content":[{"type":"text","text":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}],"stop_reason":"stop","response_id":"msg_sim_75c9772a10d1125c"}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 21, 'agent.finished', '{"type":"agent.finished","seq":21,"time":1798784989816,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","status":"completed","summary":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}');
INSERT INTO public.events VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 22, 'run.finished', '{"type":"run.finished","seq":22,"time":1798784989816,"run_id":"c55efe19-49e6-4955-bb88-49a0891b9a11","agent_id":"main","status":"completed","reply":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 1, 'run.started', '{"type":"run.started","seq":1,"time":1798784989858,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","schema_version":1,"source":"engine","model":"claude-sonnet-4-5","prompt":"files__remove notes","simulated":true,"history":[{"role":"user","text":"Plan a trip to Zürich \u0000 😀, and don’t rush\n- Find flights\n- Find a hotel [fail]"},{"role":"assistant","text":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}],"session_id":"906d151e-16f5-4be4-ba44-bb8040d24b82","limits":{"maxDepth":2,"maxAgents":50,"maxConcurrentCalls":8,"maxTurns":40,"maxSeconds":1800,"maxUsd":5,"maxOutputTokens":8192,"maxResultChars":100000,"maxSummaryChars":8000,"maxToolSeconds":300,"maxIdleSeconds":120,"maxRetries":4,"firstRetrySeconds":0.5}}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 2, 'agent.spawned', '{"type":"agent.spawned","seq":2,"time":1798784989858,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","parent_id":null,"depth":0,"agent_type":"main","model":"claude-sonnet-4-5","tool_call_id":null,"goal":"files__remove notes"}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 3, 'request.started', '{"type":"request.started","seq":3,"time":1798784989858,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","request_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6:1","reserved_usd":0.13330125,"reserved_tokens":10971,"prompt_tokens":577,"idle_seconds":120}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 4, 'request.finished', '{"type":"request.finished","seq":4,"time":1798784989886,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","request_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6:1","record":{"request_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6:1","time":1798784989858,"session_id":"906d151e-16f5-4be4-ba44-bb8040d24b82","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":488,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":5},"exact":true,"cost_usd":0.001539},"content":[{"type":"tool_call","tool_call_id":"toolu_sim_48b1286206b03073","name":"files__remove","input":{"name":"notes"}}],"stop_reason":"tool-calls","response_id":"msg_sim_a0f42a4334961ce5"}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 5, 'approval.requested', '{"type":"approval.requested","seq":5,"time":1798784989887,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","tool_call_id":"toolu_sim_48b1286206b03073","name":"files__remove","input":{"name":"notes"}}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 6, 'run.paused', '{"type":"run.paused","seq":6,"time":1798784989894,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main"}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 7, 'warning', '{"type":"warning","seq":7,"time":1798784990652,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","code":"resumed","message":"The run was resumed from its journal, after event 6."}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 8, 'approval.decided', '{"type":"approval.decided","seq":8,"time":1798784990658,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","tool_call_id":"toolu_sim_48b1286206b03073","approved":true}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 9, 'tool.called', '{"type":"tool.called","seq":9,"time":1798784990658,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","request_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6:1","tool_call_id":"toolu_sim_48b1286206b03073","name":"files__remove","input":{"name":"notes"}}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 10, 'tool.finished', '{"type":"tool.finished","seq":10,"time":1798784990668,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","tool_call_id":"toolu_sim_48b1286206b03073","output":"Done with notes","is_error":false}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 11, 'request.started', '{"type":"request.started","seq":11,"time":1798784990668,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","request_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6:2","reserved_usd":0.126285,"reserved_tokens":9100,"prompt_tokens":544,"idle_seconds":120}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 12, 'text.delta', '{"type":"text.delta","seq":12,"time":1798784990725,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","request_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6:2","text":"Done with notes"}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 13, 'request.finished', '{"type":"request.finished","seq":13,"time":1798784990725,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","request_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6:2","record":{"request_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6:2","time":1798784990668,"session_id":"906d151e-16f5-4be4-ba44-bb8040d24b82","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":529,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":5},"exact":true,"cost_usd":0.001662},"content":[{"type":"text","text":"Done with notes"}],"stop_reason":"stop","response_id":"msg_sim_96d05855fe5f7939"}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 14, 'agent.finished', '{"type":"agent.finished","seq":14,"time":1798784990725,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","status":"completed","summary":"Done with notes"}');
INSERT INTO public.events VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 15, 'run.finished', '{"type":"run.finished","seq":15,"time":1798784990725,"run_id":"5ff222d3-f665-40c9-89d0-b016b1d1aad6","agent_id":"main","status":"completed","reply":"Done with notes"}');
INSERT INTO public.events VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', 1, 'run.started', '{"type":"run.started","seq":1,"time":1798784990770,"run_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819","agent_id":"main","schema_version":1,"source":"engine","model":"claude-sonnet-4-5","prompt":"Stall","simulated":true,"history":[{"role":"user","text":"Plan a trip to Zürich \u0000 😀, and don’t rush\n- Find flights\n- Find a hotel [fail]"},{"role":"assistant","text":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"},{"role":"user","text":"files__remove notes"},{"role":"assistant","text":"Done with notes"}],"session_id":"906d151e-16f5-4be4-ba44-bb8040d24b82","limits":{"maxDepth":2,"maxAgents":50,"maxConcurrentCalls":8,"maxTurns":40,"maxSeconds":1800,"maxUsd":5,"maxOutputTokens":8192,"maxResultChars":100000,"maxSummaryChars":8000,"maxToolSeconds":300,"maxIdleSeconds":120,"maxRetries":4,"firstRetrySeconds":0.5}}');
INSERT INTO public.events VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', 2, 'agent.spawned', '{"type":"agent.spawned","seq":2,"time":1798784990770,"run_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819","agent_id":"main","parent_id":null,"depth":0,"agent_type":"main","model":"claude-sonnet-4-5","tool_call_id":null,"goal":"Stall"}');
INSERT INTO public.events VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', 3, 'request.started', '{"type":"request.started","seq":3,"time":1798784990770,"run_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819","agent_id":"main","request_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819:1","reserved_usd":0.13361625,"reserved_tokens":11055,"prompt_tokens":584,"idle_seconds":120}');
INSERT INTO public.events VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', 4, 'text.delta', '{"type":"text.delta","seq":4,"time":1798784990799,"run_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819","agent_id":"main","request_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819:1","text":"This is a **simulated** reply that stalls. This is a **simulated** reply that stalls. This is a **simulated** reply that stalls. This is a **sim"}');
INSERT INTO public.events VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', 5, 'text.delta', '{"type":"text.delta","seq":5,"time":1798784990801,"run_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819","agent_id":"main","request_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819:1","text":"ulated** reply that stalls. This is a **simulate"}');
INSERT INTO public.events VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', 6, 'request.aborted', '{"type":"request.aborted","seq":6,"time":1798784991111,"run_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819","agent_id":"main","request_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819:1","reason":"The run was cancelled.","record":{"request_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819:1","time":1798784990770,"session_id":"906d151e-16f5-4be4-ba44-bb8040d24b82","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":495,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":64},"exact":false,"cost_usd":0.002445,"estimated":true},"held_usd":0.12192,"held_tokens":8128,"response_id":"msg_sim_5b3f91baf7ca0279"}');
INSERT INTO public.events VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', 7, 'agent.finished', '{"type":"agent.finished","seq":7,"time":1798784991111,"run_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819","agent_id":"main","status":"cancelled","summary":"The run was cancelled.","error":"The run was cancelled."}');
INSERT INTO public.events VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', 8, 'run.finished', '{"type":"run.finished","seq":8,"time":1798784991111,"run_id":"e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819","agent_id":"main","status":"cancelled","reply":"","error":"The run was cancelled."}');
INSERT INTO public.events VALUES ('4d99f57f-a1de-4618-a97d-c02f9ffa3a53', 1, 'run.started', '{"type":"run.started","seq":1,"time":1798784991182,"run_id":"4d99f57f-a1de-4618-a97d-c02f9ffa3a53","agent_id":"main","schema_version":1,"source":"engine","model":"claude-sonnet-4-5","prompt":"files__remove drafts","simulated":true,"session_id":"64c5349b-e51a-49bc-bbc6-28e9452642e6","limits":{"maxDepth":2,"maxAgents":50,"maxConcurrentCalls":8,"maxTurns":40,"maxSeconds":1800,"maxUsd":5,"maxOutputTokens":8192,"maxResultChars":100000,"maxSummaryChars":8000,"maxToolSeconds":300,"maxIdleSeconds":120,"maxRetries":4,"firstRetrySeconds":0.5}}');
INSERT INTO public.events VALUES ('4d99f57f-a1de-4618-a97d-c02f9ffa3a53', 2, 'agent.spawned', '{"type":"agent.spawned","seq":2,"time":1798784991182,"run_id":"4d99f57f-a1de-4618-a97d-c02f9ffa3a53","agent_id":"main","parent_id":null,"depth":0,"agent_type":"main","model":"claude-sonnet-4-5","tool_call_id":null,"goal":"files__remove drafts"}');
INSERT INTO public.events VALUES ('4d99f57f-a1de-4618-a97d-c02f9ffa3a53', 3, 'request.started', '{"type":"request.started","seq":3,"time":1798784991182,"run_id":"4d99f57f-a1de-4618-a97d-c02f9ffa3a53","agent_id":"main","request_id":"4d99f57f-a1de-4618-a97d-c02f9ffa3a53:1","reserved_usd":0.13206375,"reserved_tokens":10641,"prompt_tokens":488,"idle_seconds":120}');
INSERT INTO public.events VALUES ('4d99f57f-a1de-4618-a97d-c02f9ffa3a53', 4, 'request.finished', '{"type":"request.finished","seq":4,"time":1798784991218,"run_id":"4d99f57f-a1de-4618-a97d-c02f9ffa3a53","agent_id":"main","request_id":"4d99f57f-a1de-4618-a97d-c02f9ffa3a53:1","record":{"request_id":"4d99f57f-a1de-4618-a97d-c02f9ffa3a53:1","time":1798784991182,"session_id":"64c5349b-e51a-49bc-bbc6-28e9452642e6","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":413,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":5},"exact":true,"cost_usd":0.001314},"content":[{"type":"tool_call","tool_call_id":"toolu_sim_a41c779a6c27af82","name":"files__remove","input":{"name":"drafts"}}],"stop_reason":"tool-calls","response_id":"msg_sim_981375d420abcaa4"}');
INSERT INTO public.events VALUES ('4d99f57f-a1de-4618-a97d-c02f9ffa3a53', 5, 'approval.requested', '{"type":"approval.requested","seq":5,"time":1798784991218,"run_id":"4d99f57f-a1de-4618-a97d-c02f9ffa3a53","agent_id":"main","tool_call_id":"toolu_sim_a41c779a6c27af82","name":"files__remove","input":{"name":"drafts"}}');
INSERT INTO public.events VALUES ('4d99f57f-a1de-4618-a97d-c02f9ffa3a53', 6, 'run.paused', '{"type":"run.paused","seq":6,"time":1798784991225,"run_id":"4d99f57f-a1de-4618-a97d-c02f9ffa3a53","agent_id":"main"}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 1, 'run.started', '{"type":"run.started","seq":1,"time":1798784991275,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"main","schema_version":1,"source":"engine","model":"claude-sonnet-4-5","prompt":"- quick\n- slow [hold old]","simulated":true,"session_id":"8b7d1506-ced4-4cc4-ac19-89b8aa74e68b","limits":{"maxDepth":2,"maxAgents":50,"maxConcurrentCalls":8,"maxTurns":40,"maxSeconds":1800,"maxUsd":5,"maxOutputTokens":8192,"maxResultChars":100000,"maxSummaryChars":8000,"maxToolSeconds":300,"maxIdleSeconds":120,"maxRetries":4,"firstRetrySeconds":0.5}}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 2, 'agent.spawned', '{"type":"agent.spawned","seq":2,"time":1798784991275,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"main","parent_id":null,"depth":0,"agent_type":"main","model":"claude-sonnet-4-5","tool_call_id":null,"goal":"- quick\n- slow [hold old]"}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 3, 'request.started', '{"type":"request.started","seq":3,"time":1798784991276,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"main","request_id":"500f4242-24e6-4fd7-a827-b860a48d835f:1","reserved_usd":0.1320825,"reserved_tokens":10646,"prompt_tokens":490,"idle_seconds":120}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 4, 'request.finished', '{"type":"request.finished","seq":4,"time":1798784991304,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"main","request_id":"500f4242-24e6-4fd7-a827-b860a48d835f:1","record":{"request_id":"500f4242-24e6-4fd7-a827-b860a48d835f:1","time":1798784991276,"session_id":"8b7d1506-ced4-4cc4-ac19-89b8aa74e68b","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":414,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":16},"exact":true,"cost_usd":0.001482},"content":[{"type":"tool_call","tool_call_id":"toolu_sim_cc0eb6e9f71eb59b","name":"delegate_task","input":{"tasks":[{"goal":"quick"},{"goal":"slow [hold old]"}]}}],"stop_reason":"tool-calls","response_id":"msg_sim_a9619f91ca902cea"}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 5, 'tool.called', '{"type":"tool.called","seq":5,"time":1798784991304,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"main","request_id":"500f4242-24e6-4fd7-a827-b860a48d835f:1","tool_call_id":"toolu_sim_cc0eb6e9f71eb59b","name":"delegate_task","input":{"tasks":[{"goal":"quick"},{"goal":"slow [hold old]"}]},"kind":"spawn"}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 6, 'agent.spawned', '{"type":"agent.spawned","seq":6,"time":1798784991309,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"agent-1","parent_id":"main","depth":1,"agent_type":"general","model":"claude-sonnet-4-5","tool_call_id":"toolu_sim_cc0eb6e9f71eb59b","goal":"quick","task_index":0}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 7, 'agent.spawned', '{"type":"agent.spawned","seq":7,"time":1798784991309,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"agent-2","parent_id":"main","depth":1,"agent_type":"general","model":"claude-sonnet-4-5","tool_call_id":"toolu_sim_cc0eb6e9f71eb59b","goal":"slow [hold old]","task_index":1}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 8, 'request.started', '{"type":"request.started","seq":8,"time":1798784991310,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"agent-1","request_id":"500f4242-24e6-4fd7-a827-b860a48d835f:2","reserved_usd":0.13267125,"reserved_tokens":10803,"prompt_tokens":542,"idle_seconds":120}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 9, 'request.started', '{"type":"request.started","seq":9,"time":1798784991310,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"agent-2","request_id":"500f4242-24e6-4fd7-a827-b860a48d835f:3","reserved_usd":0.13270875000000001,"reserved_tokens":10813,"prompt_tokens":545,"idle_seconds":120}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 10, 'text.delta', '{"type":"text.delta","seq":10,"time":1798784991335,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"agent-1","request_id":"500f4242-24e6-4fd7-a827-b860a48d835f:2","text":"Simulated result for “quick”. These words stand in for a real answer, and take simulated time and money to write. These words stand in for a real answer, and take simul"}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 11, 'text.delta', '{"type":"text.delta","seq":11,"time":1798784991336,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"agent-1","request_id":"500f4242-24e6-4fd7-a827-b860a48d835f:2","text":"ated time and money to write."}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 12, 'request.finished', '{"type":"request.finished","seq":12,"time":1798784991337,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"agent-1","request_id":"500f4242-24e6-4fd7-a827-b860a48d835f:2","record":{"request_id":"500f4242-24e6-4fd7-a827-b860a48d835f:2","time":1798784991310,"session_id":"8b7d1506-ced4-4cc4-ac19-89b8aa74e68b","agent_id":"agent-1","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":459,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":56},"exact":true,"cost_usd":0.0022170000000000002},"content":[{"type":"text","text":"Simulated result for “quick”. These words stand in for a real answer, and take simulated time and money to write. These words stand in for a real answer, and take simulated time and money to write."}],"stop_reason":"stop","response_id":"msg_sim_0c9f6237758a0231"}');
INSERT INTO public.events VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 13, 'agent.finished', '{"type":"agent.finished","seq":13,"time":1798784991337,"run_id":"500f4242-24e6-4fd7-a827-b860a48d835f","agent_id":"agent-1","status":"completed","summary":"Simulated result for “quick”. These words stand in for a real answer, and take simulated time and money to write. These words stand in for a real answer, and take simulated time and money to write."}');


--
-- Data for Name: kysely_migration; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.kysely_migration VALUES ('0001-conversations', '2027-01-01T06:29:49.546Z');
INSERT INTO public.kysely_migration VALUES ('0002-estimates-approvals-search', '2027-01-01T06:29:49.552Z');


--
-- Data for Name: kysely_migration_lock; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.kysely_migration_lock VALUES ('migration_lock', 0);


--
-- Data for Name: messages; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.messages VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', '"Plan a trip to Zürich \u0000 😀, and don’t rush\n- Find flights\n- Find a hotel [fail]"', NULL);
INSERT INTO public.messages VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', '"files__remove notes"', NULL);
INSERT INTO public.messages VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', '"Stall"', NULL);
INSERT INTO public.messages VALUES ('4d99f57f-a1de-4618-a97d-c02f9ffa3a53', '"files__remove drafts"', NULL);
INSERT INTO public.messages VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', '"- quick\n- slow [hold old]"', NULL);
INSERT INTO public.messages VALUES ('3fde981e-62f5-4848-bf57-1e428395331b', '"Next"', NULL);


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.runs VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', '906d151e-16f5-4be4-ba44-bb8040d24b82', 'ann', 2, NULL, 'completed', 3, 1, 5, 0, 1, 15, 1, 0.003201, 0, 0, 1798784989835, 1798784989853, 1798784990725, '"Done with notes"', NULL, 0, NULL, 0, 0, NULL, NULL, '{"written":"Done with notes","seconds":0.867,"limit":null,"troubles":[],"delegations":[]}');
INSERT INTO public.runs VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', '8b7d1506-ced4-4cc4-ac19-89b8aa74e68b', 'ann', 1, NULL, 'running', 1, 1, 5, 0, 1, 9, 3, 0.003699, 0, 0, 1798784991253, 1798784991272, NULL, NULL, NULL, 0, NULL, 0, 0, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', '906d151e-16f5-4be4-ba44-bb8040d24b82', 'ann', 3, NULL, 'cancelled', 1, 1, 5, 1, 1, 8, 1, 0.002445, 0, 1, 1798784990744, 1798784990766, 1798784991111, '""', '"The run was cancelled."', 0, NULL, 1, 0, NULL, NULL, '{"written":"This is a **simulated** reply that stalls. This is a **simulated** reply that stalls. This is a **simulated** reply that stalls. This is a **simulated** reply that stalls. This is a **simulate","seconds":0.341,"limit":null,"troubles":[],"delegations":[]}');
INSERT INTO public.runs VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', '906d151e-16f5-4be4-ba44-bb8040d24b82', 'ann', 1, NULL, 'completed', 1, 1, 5, 0, 1, 22, 3, 0.005625, 0, 0, 1798784989676, 1798784989698, 1798784989816, '"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"', NULL, 0, NULL, 0, 0, NULL, NULL, '{"written":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)","seconds":0.113,"limit":null,"troubles":[{"kind":"failed","count":1,"agent_ids":["agent-2"]}],"delegations":[{"agent_ids":["agent-1","agent-2"],"verdict":"unclear","saved_low_usd":null,"saved_high_usd":null,"saved_low_seconds":null,"saved_high_seconds":null,"message":"Cannot say whether it paid: some of its usage is missing."}]}');
INSERT INTO public.runs VALUES ('4d99f57f-a1de-4618-a97d-c02f9ffa3a53', '64c5349b-e51a-49bc-bbc6-28e9452642e6', 'ann', 1, NULL, 'running', 2, 0, 5, 0, 1, 6, 1, 0.001314, 0, 0, 1798784991166, 1798784991179, NULL, NULL, NULL, 0, NULL, 0, 1, NULL, '[{"tool_call_id":"toolu_sim_a41c779a6c27af82","agent_id":"main","name":"files__remove","input":{"name":"drafts"}}]', NULL);
INSERT INTO public.runs VALUES ('3fde981e-62f5-4848-bf57-1e428395331b', '8b7d1506-ced4-4cc4-ac19-89b8aa74e68b', 'ann', 2, NULL, 'queued', 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1798784991264, NULL, NULL, NULL, NULL, 0, NULL, 0, 0, NULL, NULL, NULL);


--
-- Data for Name: search_texts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.search_texts VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 'prompt', 'plan a trip to zurich  😀, and don’t rush
- find flights
- find a hotel [fail]');
INSERT INTO public.search_texts VALUES ('c55efe19-49e6-4955-bb88-49a0891b9a11', 'reply', '**1 of 2** delegated tasks completed:

- simulated result for “find flights”.
- **failed:** the call to claude-sonnet-4-5 failed: the simulated model was asked to fail. (http 400)');
INSERT INTO public.search_texts VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 'prompt', 'files__remove notes');
INSERT INTO public.search_texts VALUES ('5ff222d3-f665-40c9-89d0-b016b1d1aad6', 'reply', 'done with notes');
INSERT INTO public.search_texts VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', 'prompt', 'stall');
INSERT INTO public.search_texts VALUES ('e8a96b13-b8b4-4f59-ae31-d0cd5e0ac819', 'reply', 'this is a **simulated** reply that stalls. this is a **simulated** reply that stalls. this is a **simulated** reply that stalls. this is a **simulated** reply that stalls. this is a **simulate');
INSERT INTO public.search_texts VALUES ('4d99f57f-a1de-4618-a97d-c02f9ffa3a53', 'prompt', 'files__remove drafts');
INSERT INTO public.search_texts VALUES ('500f4242-24e6-4fd7-a827-b860a48d835f', 'prompt', '- quick
- slow [hold old]');
INSERT INTO public.search_texts VALUES ('3fde981e-62f5-4848-bf57-1e428395331b', 'prompt', 'next');


--
-- Data for Name: settings; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Name: answers answers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT answers_pkey PRIMARY KEY (run_id, tool_call_id);


--
-- Name: conversations conversations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (id);


--
-- Name: daily_spend daily_spend_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.daily_spend
    ADD CONSTRAINT daily_spend_pkey PRIMARY KEY (user_name, day, simulated);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (run_id, seq);


--
-- Name: kysely_migration_lock kysely_migration_lock_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.kysely_migration_lock
    ADD CONSTRAINT kysely_migration_lock_pkey PRIMARY KEY (id);


--
-- Name: kysely_migration kysely_migration_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.kysely_migration
    ADD CONSTRAINT kysely_migration_pkey PRIMARY KEY (name);


--
-- Name: messages messages_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (run_id);


--
-- Name: runs runs_conversation_id_idempotency_key_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_conversation_id_idempotency_key_key UNIQUE (conversation_id, idempotency_key);


--
-- Name: runs runs_conversation_id_turn_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_conversation_id_turn_key UNIQUE (conversation_id, turn);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);


--
-- Name: search_texts search_texts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.search_texts
    ADD CONSTRAINT search_texts_pkey PRIMARY KEY (run_id, part);


--
-- Name: settings settings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);


--
-- Name: conversations_by_use; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX conversations_by_use ON public.conversations USING btree (user_name, updated_at, id);


--
-- Name: runs_in_line; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_in_line ON public.runs USING btree (user_name, status, created_at, parked, cancel_requested, finished_at) WHERE (finished_at IS NULL);


--
-- Name: unfinished_runs; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX unfinished_runs ON public.runs USING btree (user_name, conversation_id, turn) WHERE (finished_at IS NULL);


--
-- Name: answers answers_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT answers_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: events events_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: messages messages_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: runs runs_conversation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;


--
-- Name: search_texts search_texts_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.search_texts
    ADD CONSTRAINT search_texts_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


